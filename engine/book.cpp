#include "engine/book.h"

#include <algorithm>
#include <limits>

#include "bitboard/movegen.h"
#include "support/random.h"

namespace chuhe {
namespace {

/// The games, times the square of their score in percent: a move that scores 60% is played more
/// than twice as readily as one that scores 40%. One draw is added, since few games prove little.
std::uint64_t weight_of(const BookMove& move) {
    constexpr std::int64_t kLargestScore = std::numeric_limits<std::uint32_t>::max();
    if (move.score < 0) {
        return 0;
    }
    const std::uint64_t games = move.counts.games();
    const std::uint64_t percent = 50 * (move.counts.half_points() + 1) / (games + 1);
    const auto score =
        static_cast<std::uint64_t>(std::clamp<std::int64_t>(move.score, 1, kLargestScore));
    return (games > 0 ? games : score) * percent * percent;
}

}  // namespace

GameCounts& GameCounts::operator+=(const GameCounts& more) {
    for (const auto count :
         {&GameCounts::wins, &GameCounts::draws, &GameCounts::losses, &GameCounts::unfinished}) {
        const std::uint32_t room = std::numeric_limits<std::uint32_t>::max() - this->*count;
        this->*count += std::min(more.*count, room);
    }
    return *this;
}

BookEntry Book::look_up(const Position& position) const {
    std::vector<BookMove> stored = stored_for(position.setup());
    if (const Setup mirrored = position.setup().mirrored(); mirrored != position.setup()) {
        for (BookMove move : stored_for(mirrored)) {
            move.move = move.move.mirrored();
            stored.push_back(move);
        }
    }

    BookEntry entry;
    for (const BookMove& move : stored) {
        const auto same = std::ranges::find(entry.moves, move.move, &BookMove::move);
        if (same != entry.moves.end()) {
            same->counts += move.counts;
            same->score = std::max(same->score, move.score);
        } else if (is_legal(position, move.move)) {
            entry.moves.push_back(move);
        } else {
            ++entry.illegal;
        }
    }
    std::ranges::stable_sort(entry.moves, std::greater{}, [](const BookMove& move) {
        return std::pair{move.counts.games(), move.score};
    });
    return entry;
}

std::optional<Move> choose_book_move(std::span<const BookMove> moves, std::uint64_t seed) {
    std::uint64_t total = 0;
    for (const BookMove& move : moves) {
        total += weight_of(move);
    }
    std::uint64_t drawn = Random{seed}.below(std::max<std::uint64_t>(total, 1));
    for (const BookMove& move : moves) {
        if (drawn < weight_of(move)) {
            return move.move;
        }
        drawn -= weight_of(move);
    }
    return std::nullopt;
}

}  // namespace chuhe
