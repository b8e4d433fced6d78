#include "tools/train/training_game.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>

#include "bitboard/movegen.h"
#include "support/binary_file.h"
#include "support/error.h"

namespace chuhe::train {
namespace {

/// Version 1 is the same, except that every game has a result.
constexpr char kGameVersion = 2;
constexpr std::size_t kHeaderBytes = 2;
constexpr std::size_t kBytesPerMove = 4;
constexpr int kNoScore = INT16_MIN;

}  // namespace

std::string TrainingGame::encode() const {
    std::string bytes{kGameVersion, static_cast<char>(result)};
    for (const TrainingMove& entry : moves) {
        append_values(bytes, entry.move.code(),
                      static_cast<std::int16_t>(entry.score.value_or(kNoScore)));
    }
    return bytes;
}

TrainingGame TrainingGame::decode(std::string_view bytes) {
    if (!bytes.empty() && (bytes[0] < 1 || bytes[0] > kGameVersion)) {
        throw InputError{
            fmt::format("a game has format version {}, and this program reads up to version {}",
                        int{bytes[0]}, int{kGameVersion})};
    }
    if (bytes.size() % kBytesPerMove != kHeaderBytes || static_cast<unsigned char>(bytes[1]) > 3) {
        throw InputError{"a game is damaged"};
    }
    const auto word_at = [bytes](std::size_t at) {
        return static_cast<std::uint16_t>(static_cast<unsigned char>(bytes[at]) |
                                          (static_cast<unsigned char>(bytes[at + 1]) << 8));
    };
    TrainingGame game{.result = static_cast<Result>(bytes[1])};
    for (std::size_t at = kHeaderBytes; at < bytes.size(); at += kBytesPerMove) {
        const int score = static_cast<std::int16_t>(word_at(at + 2));
        game.moves.push_back({Move::from_code(word_at(at)),
                              score != kNoScore ? std::optional{score} : std::nullopt});
    }
    return game;
}

std::vector<Change> TrainingGame::replay(Position& start) const {
    std::vector<Change> changes;
    changes.reserve(moves.size());
    for (const TrainingMove& entry : moves) {
        if (!is_legal(start, entry.move)) {
            throw InputError{"a game holds an illegal move"};
        }
        changes.push_back(start.make(entry.move));
    }
    return changes;
}

std::size_t TrainingGame::scored_positions() const {
    return static_cast<std::size_t>(std::ranges::count_if(
        moves, [](const TrainingMove& entry) { return entry.score.has_value(); }));
}

}  // namespace chuhe::train
