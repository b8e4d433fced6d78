// The positions after up to 64 moves from one parent, bit-sliced: each point of the board holds
// words with one bit for each position, so one instruction asks a question of them all.
#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "bitboard/position.h"

namespace chuhe {

/// Some of the siblings: bit n stands for the position after the nth move.
using Lanes = Word;

/// A point of a padded board, as the side that is to reply sees it. Adding a step moves it.
using Cell = std::ptrdiff_t;

/// The border is wide enough for a horse's leap, or a cannon's jump over the edge.
inline constexpr Cell kBorder = 2;
inline constexpr Cell kForward = 12;
inline constexpr Cell kSideways = 1;

[[nodiscard]] constexpr Cell cell_at(int file, int rank) {
    return ((rank + kBorder) * kForward) + file + kBorder;
}

/// The lanes in which something holds, for each cell. Nothing holds on the border.
class Plane {
public:
    [[nodiscard]] constexpr Lanes& operator[](Cell cell) {
        return cells_[static_cast<std::size_t>(cell)];
    }
    [[nodiscard]] constexpr const Lanes& operator[](Cell cell) const {
        return cells_[static_cast<std::size_t>(cell)];
    }

    /// Gives each cell of the board the value of `model`'s, in `lanes` only.
    void assign(const Plane& model, Lanes lanes);
    /// Makes something hold on every point.
    void fill();
    /// These make it hold nowhere on the first `Ranks` ranks, or on the lines through the palace.
    template <int Ranks>
    void clear_ranks();
    void clear_palace_lines();

private:
    alignas(32) std::array<Lanes, (kRanks + (2 * kBorder)) * kForward> cells_{};
};

/// The replier's pieces stand on the same points in all siblings, unless one was captured. So only
/// the other side, the enemy, needs planes. Its pieces are right only where they can attack the
/// replier's palace.
struct Siblings {
    static constexpr std::size_t kMost = 64;

    /// `moves` are legal in `parent`, and number from one to kMost.
    void assign(const Position& parent, std::span<const Move> moves);

    Lanes all = 0;
    /// The point is empty.
    Plane open;
    /// It is empty or the enemy's.
    Plane room;
    /// The enemy's general counts as a chariot, for it attacks the other along an open file.
    Plane chariots;
    Plane cannons;
    Plane horses;
    Plane soldiers;
    /// The advisors and elephants, which attack nothing here.
    Plane guards;
};

/// Where a square lies for the replier.
[[nodiscard]] inline Cell cell_of(Square square, Colour replier) {
    static constexpr auto kCells = [] {
        std::array<BySquare<std::uint8_t>, 2> cells;
        for (const Colour colour : kColours) {
            for (const Square point : kSquares) {
                cells[index_of(colour)][point] =
                    static_cast<std::uint8_t>(cell_at(point.file(), point.rank_for(colour)));
            }
        }
        return cells;
    }();
    return kCells[index_of(replier)][square];
}

}  // namespace chuhe
