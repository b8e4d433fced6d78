// How the replier's pieces move. The code is a mailbox's, but where a mailbox asks whether a point
// is empty, this keeps the lanes in which it is.
#pragma once

#include "bitboard/placement.h"
#include "bitboard/sliced/plane.h"

namespace chuhe::sliced {

/// These two are written out, so that each step is a constant.
template <class Visit>
void for_each_line_step(Visit visit) {
    visit(kForward);
    visit(-kForward);
    visit(kSideways);
    visit(-kSideways);
}

template <class Visit>
void for_each_diagonal(Visit visit) {
    visit(kSideways, kForward);
    visit(-kSideways, kForward);
    visit(kSideways, -kForward);
    visit(-kSideways, -kForward);
}

/// The cells on which the replier may have such a piece.
template <PieceType Type>
inline constexpr auto kCanStandOn = [] {
    ByCell<bool> cells;
    for (const Square square : kSquares) {
        cells[cell_at(square.file(), square.rank())] = can_stand_on({Colour::Red, Type}, square);
    }
    return cells;
}();

/// Calls `reach(to, lanes)` for the targets of a chariot or a cannon along one line.
template <PieceType Type, class Reach>
void slide(const Plane& open, Cell from, Cell step, Lanes lanes, Reach reach) {
    // The lanes in which it has met no piece yet, and those in which a cannon has met its screen.
    Lanes sliding = lanes;
    Lanes flying = no_lanes();
    for (Cell to = from + step; kCanStandOn<Type>[to]; to += step) {
        if constexpr (Type == PieceType::Chariot) {
            reach(to, sliding);
        } else {
            reach(to, choose(open[to], sliding, flying));
            flying = choose(open[to], flying, sliding);
        }
        sliding &= open[to];
        if (!any(sliding | flying)) {
            break;
        }
    }
}

/// Calls `reach(to, lanes)` for each point that the piece on `from` could go to, with those of
/// `lanes` in which its way is free. What stands on `to` is the caller's concern.
template <PieceType Type, class Reach>
void for_each_target(const Plane& open, Cell from, Lanes lanes, Reach reach) {
    const auto leap = [&](Cell to, Lanes unblocked) {
        if (kCanStandOn<Type>[to]) {
            reach(to, unblocked);
        }
    };
    if constexpr (Type == PieceType::Chariot || Type == PieceType::Cannon) {
        for_each_line_step([&](Cell step) { slide<Type>(open, from, step, lanes, reach); });
    } else if constexpr (Type == PieceType::Horse) {
        for_each_line_step([&](Cell step) {
            const Cell aside = step % kForward == 0 ? kSideways : kForward;
            const Lanes unblocked = lanes & open[from + step];
            leap(from + (2 * step) + aside, unblocked);
            leap(from + (2 * step) - aside, unblocked);
        });
    } else if constexpr (Type == PieceType::Elephant) {
        for_each_diagonal([&](Cell sideways, Cell forward) {
            leap(from + (2 * (sideways + forward)), lanes & open[from + sideways + forward]);
        });
    } else if constexpr (Type == PieceType::Advisor) {
        for_each_diagonal(
            [&](Cell sideways, Cell forward) { leap(from + sideways + forward, lanes); });
    } else {
        // Before the river there is no point beside a soldier on which it can stand.
        static_assert(Type == PieceType::Soldier);
        leap(from + kForward, lanes);
        leap(from + kSideways, lanes);
        leap(from - kSideways, lanes);
    }
}

}  // namespace chuhe::sliced
