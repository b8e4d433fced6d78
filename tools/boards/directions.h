// How the pieces move, as steps over files and ranks.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "bitboard/placement.h"

namespace chuhe::boards {

struct Direction {
    int files = 0;
    int ranks = 0;

    /// The way to the horse's leg or the elephant's eye.
    [[nodiscard]] constexpr Direction blocker() const { return {files / 2, ranks / 2}; }
};

// clang-format off
inline constexpr std::array<Direction, 20> kDirections{{
    {0, 1}, {0, -1}, {-1, 0}, {1, 0},                                       // straight
    {-1, 1}, {1, 1}, {-1, -1}, {1, -1},                                     // advisor
    {-2, 2}, {2, 2}, {-2, -2}, {2, -2},                                     // elephant
    {-1, 2}, {1, 2}, {-1, -2}, {1, -2}, {-2, 1}, {-2, -1}, {2, 1}, {2, -1}  // horse
}};
// clang-format on

/// Bit n stands for kDirections[n].
using DirectionSet = std::uint32_t;

[[nodiscard]] constexpr bool can_be_blocked(PieceType type) {
    return type == PieceType::Elephant || type == PieceType::Horse;
}

/// The directions that a piece uses anywhere.
[[nodiscard]] constexpr DirectionSet directions_of(Piece piece) {
    switch (piece.type()) {
        case PieceType::Advisor: return 0x000F0;
        case PieceType::Elephant: return 0x00F00;
        case PieceType::Horse: return 0xFF000;
        case PieceType::Soldier: return piece.colour() == Colour::Red ? 0b1101 : 0b1110;
        default: return 0b1111;
    }
}

/// Those that are open to it from one point of an empty board.
[[nodiscard]] constexpr DirectionSet directions_from(Piece piece, Square from) {
    DirectionSet open = 0;
    for (Word rest = directions_of(piece); rest != 0; rest = without_lowest_bit(rest)) {
        const Direction direction = kDirections[lowest_bit(rest)];
        const int file = from.file() + direction.files;
        const int rank = from.rank() + direction.ranks;
        if (can_stand_on(piece, from) && Square::exists(file, rank) &&
            can_stand_on(piece, {file, rank})) {
            open |= 1U << lowest_bit(rest);
        }
    }
    return open;
}

/// An unrolled loop: calls `visit` with each index in `Set` as an integral constant.
template <DirectionSet Set, class Visit>
[[gnu::always_inline]] inline void for_each_direction(Visit visit) {
    if constexpr (Set != 0) {
        visit(std::integral_constant<std::size_t, lowest_bit(Set)>{});
        for_each_direction<Set&(Set - 1)>(visit);
    }
}

/// The rectangle to which a piece is bound.
struct Region {
    int first_file = 0;
    int last_file = kFiles - 1;
    int first_rank = 0;
    int last_rank = kRanks - 1;

    [[nodiscard]] static constexpr Region half(Colour colour) {
        return colour == Colour::Red ? Region{.last_rank = kRanksPerHalf - 1}
                                     : Region{.first_rank = kRanksPerHalf};
    }
    [[nodiscard]] static constexpr Region palace(Colour colour) {
        return colour == Colour::Red ? Region{3, 5, 0, 2} : Region{3, 5, 7, 9};
    }
    [[nodiscard]] static constexpr Region of(Piece piece) {
        switch (piece.type()) {
            case PieceType::General:
            case PieceType::Advisor: return palace(piece.colour());
            case PieceType::Elephant: return half(piece.colour());
            default: return {};
        }
    }

    /// Whether a step that began inside has ended inside. It can only have left by the sides that
    /// it went toward, so no other is tested.
    [[nodiscard]] constexpr bool keeps(Direction step, int file, int rank) const {
        return (step.files >= 0 || file >= first_file) && (step.files <= 0 || file <= last_file) &&
               (step.ranks >= 0 || rank >= first_rank) && (step.ranks <= 0 || rank <= last_rank);
    }

    constexpr bool operator==(const Region&) const = default;
};

}  // namespace chuhe::boards
