// Which piece can ever stand on which point.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "bitboard/bits.h"
#include "bitboard/piece.h"
#include "bitboard/square.h"

namespace chuhe {

[[nodiscard]] constexpr bool can_stand_on(Piece piece, Square square) {
    const int file = square.file();
    const int rank = square.rank_for(piece.colour());
    const bool in_palace = file >= 3 && file <= 5 && rank <= 2;
    switch (piece.type()) {
        case PieceType::None: return false;
        case PieceType::General: return in_palace;
        case PieceType::Advisor: return in_palace && (file + rank) % 2 == 1;
        case PieceType::Elephant:
            return rank < kRanksPerHalf && file % 2 == 0 && (file + rank) % 4 == 2;
        case PieceType::Soldier: return rank >= kRanksPerHalf || (rank >= 3 && file % 2 == 0);
        default: return true;
    }
}

/// The points of its own half on which a piece can stand, as bits of that half's word.
template <PieceType Type>
inline constexpr Word kHomeOf = [] {
    Word points = 0;
    for (unsigned bit = 0; bit < kSquaresPerHalf; ++bit) {
        points |= Word{can_stand_on({Colour::Red, Type}, Square::in_half(Colour::Red, bit))} << bit;
    }
    return points;
}();

/// Calls `visit(piece, square)` for each piece on each point that it can reach, in Placement's
/// order.
template <class Visit>
constexpr void for_each_placement(Visit visit) {
    for (const Colour colour : kColours) {
        for (const PieceType type : kPieceTypes) {
            for (const Square square : kSquares) {
                if (can_stand_on({Colour::Red, type}, square)) {
                    visit(Piece{colour, type}, square.seen_by(colour));
                }
            }
        }
    }
}

/// A piece on a point that it can reach, numbered densely: Red's first, then Black's in the same
/// order as Black sees them. Tables keyed by this are half the size of those by piece and square.
class Placement {
public:
    static constexpr std::size_t kPerSide = 9 + 5 + 7 + (3 * kSquareCount) + 55;
    static constexpr std::size_t kCount = 2 * kPerSide;

    constexpr Placement() = default;
    constexpr Placement(Piece piece, Square square) : index_{kIndexOf[piece.index()][square]} {}

    [[nodiscard]] constexpr std::size_t index() const { return index_; }

    /// The other side's like piece on the same point across the river.
    [[nodiscard]] constexpr Placement flipped() const {
        Placement other = *this;
        other.index_ =
            static_cast<std::uint16_t>(index_ < kPerSide ? index_ + kPerSide : index_ - kPerSide);
        return other;
    }

    /// The same piece on the other flank.
    [[nodiscard]] constexpr Placement mirrored() const {
        Placement other = *this;
        other.index_ = kMirrorOf[index_];
        return other;
    }

private:
    static constexpr auto kIndexOf = [] {
        std::array<BySquare<std::uint16_t>, Piece::kIndices> table{};
        std::uint16_t next = 0;
        for_each_placement(
            [&](Piece piece, Square square) { table[piece.index()][square] = next++; });
        return table;
    }();

    static constexpr auto kMirrorOf = [] {
        std::array<std::uint16_t, kCount> mirrors{};
        for_each_placement([&](Piece piece, Square square) {
            mirrors[kIndexOf[piece.index()][square]] = kIndexOf[piece.index()][square.mirrored()];
        });
        return mirrors;
    }();

    std::uint16_t index_ = 0;
};

}  // namespace chuhe
