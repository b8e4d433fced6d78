#include "engine/book.h"

#include <algorithm>
#include <functional>
#include <limits>
#include <utility>

#include "bitboard/movegen.h"
#include "support/random.h"
#include "support/refuse.h"

namespace chuhe {
namespace {

/// Owners steer a book by editing its scores. So those decide, unless they say nothing: all are
/// alike, or each is the half points that `book build` gave it.
bool is_steered(std::span<const BookMove> moves) {
    const auto is_edited = [](const BookMove& move) {
        return std::cmp_not_equal(move.score, move.counts.half_points());
    };
    return std::ranges::any_of(moves, is_edited) &&
           std::ranges::adjacent_find(moves, std::not_equal_to{}, &BookMove::score) != moves.end();
}

/// The games, times the square of their score in percent: a move that scores 60% is played more
/// than twice as readily as one that scores 40%. One draw is added, since few games prove little.
std::uint64_t weight_by_results(GameCounts counts) {
    const std::uint64_t percent = 50 * (counts.half_points() + 1) / (counts.games() + 1);
    return std::max<std::uint64_t>(counts.games() * percent * percent, 1);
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
    std::size_t backwards = 0;
    for (const BookMove& move : stored) {
        const auto same = std::ranges::find(entry.moves, move.move, &BookMove::move);
        if (same != entry.moves.end()) {
            same->counts += move.counts;
            const auto [low, high] = std::minmax(same->score, move.score);
            same->score = low < 0 ? low : high;
        } else if (is_legal(position, move.move)) {
            entry.moves.push_back(move);
        } else {
            ++entry.illegal;
            backwards += is_legal(position, Move{move.move.to(), move.move.from()}) ? 1U : 0U;
        }
    }
    if (entry.moves.empty() && 2 * backwards > entry.illegal) {
        refuse("the book's moves are stored backwards, with the target before the origin");
    }
    std::ranges::stable_sort(entry.moves, std::greater{}, [](const BookMove& move) {
        return std::pair{move.counts.games(), move.score};
    });
    return entry;
}

std::optional<Move> choose_book_move(std::span<const BookMove> listed, std::uint64_t seed) {
    std::vector<BookMove> moves{listed.begin(), listed.end()};
    std::erase_if(moves, [](const BookMove& move) { return move.score < 0; });
    const auto weight_of = [by_score = is_steered(moves)](const BookMove& move) {
        return by_score ? static_cast<std::uint64_t>(move.score) : weight_by_results(move.counts);
    };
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
