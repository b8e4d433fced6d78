#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "bitboard/position.h"
#include "support/simd.h"

namespace chuhe {

/// Where each piece of the set stands. A piece keeps its slot from move to move, and the 32 squares
/// fill one vector or two, so that an instruction asks a question of them all.
///
///     Red's slots     0  1  2  3  4  5  6  7  8  9 10 11 12 13 14 15
///                     R  R  C  C  N  N  K  A  A  B  B  P  P  P  P  P
///     Black's slots  16 17 18 ...
class PieceList {
public:
    static constexpr std::size_t kSlotsPerSide = 16;
    static constexpr std::size_t kSlots = 2 * kSlotsPerSide;
    /// Where a piece stands once it is off the board. No set of points holds this square.
    static constexpr Square kCaptured = Square::from_index(63);

    [[nodiscard]] static constexpr std::size_t first_slot(Colour colour, PieceType type) {
        constexpr std::array<std::size_t, kPieceTypeIndices> kFirstSlots{0, 6, 7, 9, 4, 0, 2, 11};
        return (kSlotsPerSide * index_of(colour)) + kFirstSlots[index_of(type)];
    }

    /// Calls `visit(first)` with the first slot of each vector.
    [[gnu::always_inline]] static void for_each_vector(auto visit) {
#pragma GCC unroll 2
        for (std::size_t first = 0; first < kSlots; first += simd::Bytes::size) {
            visit(first);
        }
    }
    /// A bit for each slot, from the flags that `condition(first)` gives for each vector.
    [[nodiscard]] static std::uint32_t slots_where(auto condition) {
        std::uint32_t slots = 0;
        for_each_vector(
            [&](std::size_t first) { slots |= simd::mask_of(condition(first)) << first; });
        return slots;
    }

    /// Of an empty board.
    PieceList() { squares_.fill(kCaptured); }

    explicit PieceList(const Position& position) : PieceList{} {
        for (const Colour colour : kColours) {
            for (const PieceType type : kPieceTypes) {
                std::size_t slot = first_slot(colour, type);
                position.pieces(colour, type).for_each([&](Square at) { squares_[slot++] = at; });
            }
        }
    }

    /// Becomes the list that `before` is after `move`.
    void follow(const PieceList& before, Move move) {
        for_each_vector([&](std::size_t first) {
            const simd::Bytes old = before.squares(first);
            const simd::Bytes to = in_every_slot(move.to());
            xsimd::select(old == in_every_slot(move.from()), to,
                          xsimd::select(old == to, in_every_slot(kCaptured), old))
                .store_aligned(reinterpret_cast<std::uint8_t*>(&squares_[first]));
        });
    }

    [[nodiscard]] Square operator[](std::size_t slot) const { return squares_[slot]; }
    [[nodiscard]] simd::Bytes squares(std::size_t first) const {
        return simd::Bytes::load_aligned(reinterpret_cast<const std::uint8_t*>(&squares_[first]));
    }
    /// A bit for each piece that is on the board.
    [[nodiscard]] std::uint32_t present() const {
        return ~slots_where(
            [&](std::size_t first) { return squares(first) == in_every_slot(kCaptured); });
    }

private:
    [[nodiscard]] static simd::Bytes in_every_slot(Square square) {
        return simd::Bytes::broadcast(static_cast<std::uint8_t>(square.index()));
    }

    alignas(32) std::array<Square, kSlots> squares_;
};

}  // namespace chuhe
