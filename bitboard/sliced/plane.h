// The board of the bit-sliced positions: a padded mailbox whose cells hold sets of lanes.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "bitboard/sliced/lanes.h"
#include "bitboard/square.h"

namespace chuhe::sliced {

/// A point as the replier sees it, with its own back rank as rank 0. Adding a step moves it.
using Cell = std::ptrdiff_t;

/// The border is wide enough for a horse's leap. One rank's right border is the next one's left.
inline constexpr int kBorder = 2;
inline constexpr Cell kSideways = 1;
inline constexpr Cell kForward = kFiles + kBorder;
inline constexpr std::size_t kCells = ((kRanks + (2 * kBorder)) * kForward) + kBorder;

[[nodiscard]] constexpr Cell cell_at(int file, int rank) {
    return ((rank + kBorder) * kForward) + file + kBorder;
}

/// One `T` for each cell.
template <class T>
class ByCell {
public:
    [[nodiscard]] constexpr T& operator[](Cell cell) {
        return items_[static_cast<std::size_t>(cell)];
    }
    [[nodiscard]] constexpr const T& operator[](Cell cell) const {
        return items_[static_cast<std::size_t>(cell)];
    }

private:
    std::array<T, kCells> items_{};
};

/// For each cell, the lanes in which something holds there. Nothing holds on the border.
using Plane = ByCell<Lanes>;

/// The square of each cell, when Red is the replier.
inline constexpr auto kSquareOfCell = [] {
    ByCell<Square> squares;
    for (const Square square : kSquares) {
        squares[cell_at(square.file(), square.rank())] = square;
    }
    return squares;
}();

[[nodiscard]] inline Cell cell_of(Square square, Colour replier) {
    static constexpr auto kCellOfSquare = [] {
        BySquare<std::uint8_t> cells;
        for (const Square point : kSquares) {
            cells[point] = static_cast<std::uint8_t>(cell_at(point.file(), point.rank()));
        }
        return cells;
    }();
    return kCellOfSquare[square.seen_by(replier)];
}

/// Calls `visit(file, rank)` for each point.
template <class Visit>
void for_each_point(Visit visit) {
    for (int rank = 0; rank < kRanks; ++rank) {
#pragma GCC unroll 9
        for (int file = 0; file < kFiles; ++file) {
            visit(file, rank);
        }
    }
}

}  // namespace chuhe::sliced
