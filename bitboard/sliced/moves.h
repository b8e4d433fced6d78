// A different move in each lane.
#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "bitboard/move.h"
#include "bitboard/sliced/plane.h"

namespace chuhe::sliced {

/// Stands in a lane that has no move. Both of its points are off the board.
inline constexpr Move kNoMove = Move::from_code(0xFFFF);

/// A rectangle of points in each lane, often just one point: the lanes in which it covers each
/// file, and each of the replier's ranks.
struct Area {
    std::array<Lanes, kFiles> files;
    std::array<Lanes, kRanks> ranks;

    [[nodiscard]] Lanes covers(int file, int rank) const {
        return files[static_cast<std::size_t>(file)] & ranks[static_cast<std::size_t>(rank)];
    }
    [[nodiscard]] Lanes covers(Cell cell) const {
        return covers(kSquareOfCell[cell].file(), kSquareOfCell[cell].rank());
    }
    /// The lanes in which `plane` holds somewhere in the area.
    [[nodiscard]] Lanes meets(const Plane& plane) const;
};

struct SlicedMoves {
    SlicedMoves(std::span<const Move, kLanes> moves, Colour replier);

    /// The lanes that have a move.
    [[nodiscard]] Lanes present() const;

    /// The points that can block each move: those that it slides over, a horse's leg or an
    /// elephant's eye. For a single step it is `from`, which blocks nothing.
    [[nodiscard]] Area path() const;

    Area from;
    Area to;
};

}  // namespace chuhe::sliced
