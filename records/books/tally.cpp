#include "records/books/tally.h"

#include <algorithm>
#include <utility>

#include "records/books/keys.h"

namespace chuhe {
namespace {

GameCounts one_game(Result result, Colour mover) {
    return {.wins = result == win_for(mover) ? 1U : 0U,
            .draws = result == Result::Draw ? 1U : 0U,
            .losses = result == win_for(opposite(mover)) ? 1U : 0U,
            .unfinished = result == Result::Ongoing ? 1U : 0U};
}

}  // namespace

void BookTally::Shelf::settle() {
    const auto name = [](const BookRow& row) { return std::pair{row.key, row.move}; };
    std::ranges::sort(rows.begin() + settled, rows.end(), {}, name);
    std::ranges::inplace_merge(rows, rows.begin() + settled, {}, name);
    std::size_t kept = 0;
    for (const BookRow& row : rows) {
        if (kept > 0 && name(rows[kept - 1]) == name(row)) {
            rows[kept - 1].counts += row.counts;
        } else {
            rows[kept++] = row;
        }
    }
    rows.resize(kept);
    settled = std::ssize(rows);
}

void BookTally::add(Position position, std::span<const Move> moves, Result result) {
    constexpr std::ptrdiff_t kSmallestBatch = 256;
    std::vector<std::uint64_t> seen;
    Position mirrored{position.setup().mirrored()};
    for (const Move move : moves) {
        const std::uint64_t own_key = obk_key(position.setup());
        const std::uint64_t key = std::min(own_key, obk_key(mirrored.setup()));
        if (std::ranges::find(seen, key) == seen.end()) {
            seen.push_back(key);
            Shelf& shelf = shelves_[key >> (64 - kShelfBits)];
            shelf.rows.push_back({.key = key,
                                  .move = obk_code(key == own_key ? move : move.mirrored()),
                                  .counts = one_game(result, position.side_to_move())});
            if (std::ssize(shelf.rows) >= (2 * shelf.settled) + kSmallestBatch) {
                shelf.settle();
            }
        }
        position.make(move);
        mirrored.make(move.mirrored());
    }
}

void BookTally::for_each(std::uint64_t min_games,
                         const std::function<bool(const BookRow&)>& visit) {
    for (Shelf& shelf : shelves_) {
        shelf.settle();
        for (const BookRow& row : shelf.rows) {
            if (row.counts.games() >= min_games && !visit(row)) {
                return;
            }
        }
    }
}

}  // namespace chuhe
