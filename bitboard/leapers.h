// Attack tables for the pieces that step or leap.
#pragma once

#include <array>
#include <cstddef>

#include "bitboard/bitboard.h"
#include "bitboard/line.h"

namespace chuhe {

/// One entry for each way in which four neighbouring points can be occupied.
template <class T>
using ByBlockers = std::array<T, 16>;

/// Moves and attacks around one point that stay on its side of the river, as bits of that side's
/// word. Both sides use the same entries.
struct HomePoint {
    Word general_steps = 0;
    Word advisor_steps = 0;
    Word diagonals = 0;
    /// Where an enemy soldier attacks this point from, on this side of the river.
    Word soldier_origins = 0;
    ByBlockers<Word> elephant_leaps{};
    /// Where a horse attacks this point from, on this side of the river: all, for a palace point.
    /// A horse's attack is not symmetric, for its leg is next to it and diagonal to its target.
    ByBlockers<Word> horse_origins{};
};

extern const std::array<HomePoint, kSquaresPerHalf> kHomePoints;
extern const BySquare<ByBlockers<Bitboard>> kHorseLeaps;
extern const std::array<BySquare<Bitboard>, 2> kSoldierOrigins;

/// Where a soldier of `colour` would attack `target` from.
[[nodiscard]] inline Bitboard soldier_origins(Colour colour, Square target) {
    return kSoldierOrigins[index_of(colour)][target];
}

[[nodiscard]] inline const HomePoint& home_point(Square square) {
    return kHomePoints[square.bit()];
}

/// The index for the four diagonal neighbours of `square` in its own half's occupancy.
[[nodiscard]] constexpr std::size_t diagonal_blockers(Square square, Word occupied) {
    // Shifts gather the four bits, where PEXT would be slow on some processors. They are 10 and 8
    // bits below and above. Off the edge the bits belong to other
    // points, which is harmless: the tables hold no move through them.
    constexpr Word kNeighbours = 0b101 | (Word{0b101} << (2 * kFiles));
    const Word near = ((occupied << (kFiles + 1)) >> square.bit()) & kNeighbours;
    return (near | (near >> ((2 * kFiles) - 1))) & 15;
}

/// The index for the four legs of a horse on `square`, from the occupancy of its rank and file.
[[nodiscard]] constexpr std::size_t leg_blockers(Square square, Cross occupied) {
    return (((occupied.rank << 1) >> square.file()) & 0b0101) |
           (((occupied.file << 2) >> square.rank()) & 0b1010);
}

/// The point that a horse on `from` must find empty to reach `to`.
[[nodiscard]] constexpr Square horse_leg(Square from, Square to) {
    return {from.file() + ((to.file() - from.file()) / 2),
            from.rank() + ((to.rank() - from.rank()) / 2)};
}

// Soldiers move by shifts, so all of a side's can be moved at once.

[[nodiscard]] constexpr Bitboard soldiers_forward(Colour colour, Bitboard soldiers) {
    const Word home = soldiers.half(colour);
    const Word away = soldiers.half(opposite(colour));
    return Bitboard::seen_by(colour, (home << kFiles) & kHalfPoints,
                             (home & kRiverBank) | (away >> kFiles));
}

/// The point from which a soldier steps forward to `to`.
[[nodiscard]] constexpr Square point_behind(Colour colour, Square to) {
    if (to.half() == colour) {
        return Square::from_index(to.index() - kFiles);
    }
    return to.bit() + kFiles < kSquaresPerHalf ? Square::from_index(to.index() + kFiles)
                                               : to.flipped();
}

[[nodiscard]] constexpr Bitboard soldiers_toward_first_file(Colour colour, Bitboard soldiers) {
    return Bitboard::seen_by(colour, 0, (soldiers.half(opposite(colour)) & ~kFirstFile) >> 1);
}

[[nodiscard]] constexpr Bitboard soldiers_toward_last_file(Colour colour, Bitboard soldiers) {
    return Bitboard::seen_by(colour, 0, (soldiers.half(opposite(colour)) & ~kLastFile) << 1);
}

[[nodiscard]] constexpr Bitboard soldier_steps(Colour colour, Bitboard soldiers) {
    return soldiers_forward(colour, soldiers) | soldiers_toward_first_file(colour, soldiers) |
           soldiers_toward_last_file(colour, soldiers);
}

}  // namespace chuhe
