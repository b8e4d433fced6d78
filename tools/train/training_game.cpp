#include "tools/train/training_game.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>

#include "bitboard/fen.h"
#include "bitboard/movegen.h"
#include "support/binary_file.h"
#include "support/error.h"

namespace chuhe::train {
namespace {

/// Before version 3, a game had no FEN and began from the usual start.
constexpr char kGameVersion = 3;
constexpr std::size_t kHeaderBytes = 2;
constexpr std::size_t kBytesPerMove = 4;
constexpr int kNoScore = INT16_MIN;

}  // namespace

std::string TrainingGame::encode() const {
    std::string bytes{kGameVersion, static_cast<char>(result)};
    bytes += to_fen(start) + ';';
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
    const bool has_fen = bytes.starts_with(kGameVersion);
    const std::size_t first_move = has_fen ? bytes.find(';') + 1 : kHeaderBytes;
    if (first_move <= (has_fen ? kHeaderBytes : 0) || bytes.size() < first_move ||
        (bytes.size() - first_move) % kBytesPerMove != 0 ||
        static_cast<unsigned char>(bytes[1]) > 3) {
        throw InputError{"a game is damaged"};
    }
    const auto word_at = [bytes](std::size_t at) {
        return static_cast<std::uint16_t>(static_cast<unsigned char>(bytes[at]) |
                                          (static_cast<unsigned char>(bytes[at + 1]) << 8));
    };
    TrainingGame game{.result = static_cast<Result>(bytes[1])};
    if (has_fen) {
        game.start = parse_fen(bytes.substr(0, first_move - 1).substr(kHeaderBytes)).position;
    }
    for (std::size_t at = first_move; at < bytes.size(); at += kBytesPerMove) {
        const int score = static_cast<std::int16_t>(word_at(at + 2));
        game.moves.push_back({Move::from_code(word_at(at)),
                              score != kNoScore ? std::optional{score} : std::nullopt});
    }
    return game;
}

std::vector<Change> TrainingGame::replay(Position& position) const {
    std::vector<Change> changes;
    changes.reserve(moves.size());
    for (const TrainingMove& entry : moves) {
        if (!is_legal(position, entry.move)) {
            throw InputError{"a game holds an illegal move"};
        }
        changes.push_back(position.make(entry.move));
    }
    return changes;
}

std::size_t TrainingGame::scored_positions() const {
    return static_cast<std::size_t>(std::ranges::count_if(
        moves, [](const TrainingMove& entry) { return entry.score.has_value(); }));
}

}  // namespace chuhe::train
