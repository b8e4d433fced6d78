// How the pieces move on bit-sliced positions. The code is a mailbox's, but where that asks whether
// a point is empty, this takes the lanes in which it is, and where that adds one move, this adds
// the number of lanes.
#pragma once

#include "bitboard/placement.h"
#include "bitboard/siblings.h"

namespace chuhe {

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

/// Every lane on the points where the replier may have such a piece.
template <PieceType Type>
inline constexpr Plane kPointsOf = [] {
    Plane points;
    for (const Square square : kSquares) {
        if (can_stand_on({Colour::Red, Type}, square)) {
            points[cell_at(square.file(), square.rank())] = ~Lanes{0};
        }
    }
    return points;
}();

/// The moves of one piece other than the general, summed over `lanes`. `allowed(to, lanes)` gives
/// those of the lanes in which it may end its move on `to`.
template <PieceType Type, class Allowed>
[[nodiscard]] int count_moves(const Plane& open, Cell from, Lanes lanes, Allowed allowed) {
    int count = 0;
    const auto add = [&](Cell to, Lanes reaching) { count += count_bits(allowed(to, reaching)); };
    if constexpr (Type == PieceType::Chariot) {
        for_each_line_step([&](Cell step) {
            Lanes sliding = lanes;
            Cell to = from;
            do {
                to += step;
                add(to, sliding);
                sliding &= open[to];
            } while (sliding != 0);
        });
    } else if constexpr (Type == PieceType::Cannon) {
        for_each_line_step([&](Cell step) {
            // The lanes in which it has met no piece yet, and those in which it has met its screen.
            Lanes sliding = lanes;
            Lanes flying = 0;
            Cell to = from;
            do {
                to += step;
                const Lanes slid = sliding & open[to];
                const Lanes flown = flying & open[to];
                add(to, slid | (flying ^ flown));
                flying = flown | (sliding ^ slid);
                sliding = slid;
            } while ((sliding | flying) != 0);
        });
    } else if constexpr (Type == PieceType::Horse) {
        for_each_line_step([&](Cell step) {
            const Cell aside = step % kForward == 0 ? kSideways : kForward;
            add(from + (2 * step) + aside, lanes & open[from + step]);
            add(from + (2 * step) - aside, lanes & open[from + step]);
        });
    } else if constexpr (Type == PieceType::Elephant) {
        for_each_diagonal([&](Cell sideways, Cell forward) {
            const Cell to = from + (2 * (sideways + forward));
            add(to, lanes & open[from + sideways + forward] & kPointsOf<Type>[to]);
        });
    } else if constexpr (Type == PieceType::Advisor) {
        for_each_diagonal([&](Cell sideways, Cell forward) {
            const Cell to = from + sideways + forward;
            add(to, lanes & kPointsOf<Type>[to]);
        });
    } else {
        add(from + kForward, lanes);
        if (from >= cell_at(0, kRanksPerHalf)) {
            add(from + kSideways, lanes);
            add(from - kSideways, lanes);
        }
    }
    return count;
}

template <class Allowed>
[[nodiscard]] int count_moves(PieceType type, const Plane& open, Cell from, Lanes lanes,
                              Allowed allowed) {
    using enum PieceType;
    switch (type) {
        case Chariot: return count_moves<Chariot>(open, from, lanes, allowed);
        case Cannon: return count_moves<Cannon>(open, from, lanes, allowed);
        case Horse: return count_moves<Horse>(open, from, lanes, allowed);
        case Elephant: return count_moves<Elephant>(open, from, lanes, allowed);
        case Advisor: return count_moves<Advisor>(open, from, lanes, allowed);
        default: return count_moves<Soldier>(open, from, lanes, allowed);
    }
}

}  // namespace chuhe
