// Going through the positions of a table, a row at a time.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "bitboard/movegen.h"
#include "search/tablebase/table_file.h"

namespace chuhe::tablebase {

/// What the entries of a row have in common, with either side to move.
struct Row {
    Row(const Layout& layout, std::size_t number)
        : defence{number / layout.formations()},
          formation{number % layout.formations()},
          defending_camp{layout.camps(Colour::Black).upright(defence)},
          attackers{layout.attackers_in(formation)} {}

    std::size_t defence;
    std::size_t formation;
    Camps::Number defending_camp;
    Attackers attackers;
};

/// Threads take so many rows at a time.
[[nodiscard]] inline std::size_t rows_in_batch(const Layout& layout) {
    return 1 + (16'384 / layout.row_size());
}

/// Changes the camp of `side` on the board. Most neighbours in a row differ by one elephant.
inline void change_camp(Position& position, Colour side, const Camp& from, const Camp& to) {
    const auto each = [side](Word points, const auto& act) {
        for (; points != 0; points = without_lowest_bit(points)) {
            act(Square::in_half(side, lowest_bit(points)));
        }
    };
    each((from.general & ~to.general) | (from.advisors & ~to.advisors) |
             (from.elephants & ~to.elephants),
         [&position](Square square) { position.lift(square); });
    const auto put = [&](PieceType type, Word points) {
        each(points, [&](Square square) { position.put({side, type}, square); });
    };
    put(PieceType::General, to.general & ~from.general);
    put(PieceType::Advisor, to.advisors & ~from.advisors);
    put(PieceType::Elephant, to.elephants & ~from.elephants);
}

/// Calls `visit(position, camp)` for each legal position of the row, with each side to move.
/// `camp` is its place in the row. `visit` leaves the position as it finds it.
template <class Visit>
void for_each_position(const Layout& layout, const Row& row, const Visit& visit) {
    static const Position empty = [] {
        Position position = Position::start();
        position.occupied().for_each([&position](Square square) { position.lift(square); });
        return position;
    }();
    Position position = empty;
    change_camp(position, Colour::Black, {}, layout.camps(Colour::Black)[row.defending_camp]);
    for (std::size_t kind = 0; kind < row.attackers.size(); ++kind) {
        for (const Square square : row.attackers[kind]) {
            if (position.at(square)) {
                return;
            }
            position.put({Colour::Red, kAttackerTypes[kind]}, square);
        }
    }

    const Word taken = position.occupied().half(Colour::Red);
    const Camps& camps = layout.camps(Colour::Red);
    Camp standing;
    for (std::size_t camp = 0; camp < camps.size(); ++camp) {
        if ((camps[camp].points() & taken) != 0) {
            continue;
        }
        change_camp(position, Colour::Red, std::exchange(standing, camps[camp]), camps[camp]);
        // Only the facing general can attack Red's, and then neither side may be to move.
        if (in_check(position)) {
            continue;
        }
        position.pass();
        const bool black_is_in_check = in_check(position);
        visit(position, camp);
        position.pass();
        if (!black_is_in_check) {
            visit(position, camp);
        }
    }
}

/// How many positions of a game an entry of this row stands for.
[[nodiscard]] inline std::uint64_t weight_of(const Layout& layout, const Row& row) {
    // No game can bring two soldiers onto one file before the river, although a FEN can.
    const Word soldiers = row.attackers.back().half(Colour::Red);
    if ((soldiers & (soldiers << kFiles)) != 0) {
        return 0;
    }
    return layout.camps(Colour::Black).mirror_of(row.defending_camp) == row.defending_camp ? 1 : 2;
}

inline void join(Census& sum, const Census& more) {
    sum = {sum.wins + more.wins,
           sum.draws + more.draws,
           sum.losses + more.losses,
           std::max(sum.longest_win, more.longest_win),
           std::max(sum.longest_loss, more.longest_loss),
           sum.sum_of_plies + more.sum_of_plies};
}

/// Adds one thread's part of a census to the whole.
inline void join(Censuses& sums, const Censuses& part) {
    join(sums[0], part[0]);
    join(sums[1], part[1]);
}

/// Counts `weight` positions with one result.
inline void add_to_census(Censuses& sums, Colour mover, Dtm result, std::uint64_t weight) {
    const std::uint64_t plies = result.is_draw() || weight == 0 ? 0U : result.code() - 1U;
    const std::uint64_t wins = result.is_win() ? weight : 0;
    const std::uint64_t losses = result.is_loss() ? weight : 0;
    join(sums[index_of(mover)], {wins, weight - wins - losses, losses, wins > 0 ? plies : 0,
                                 losses > 0 ? plies : 0, plies * weight});
}

}  // namespace chuhe::tablebase
