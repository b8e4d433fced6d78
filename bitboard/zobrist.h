#pragma once

#include <array>
#include <cstdint>

#include "bitboard/piece.h"
#include "bitboard/square.h"
#include "support/random.h"

namespace chuhe {

/// A position's hash: the XOR of a random number for each piece on its point, and one for the turn.
using Key = std::uint64_t;

inline constexpr Key kBlackToMoveKey = Random{1}.next();

inline constexpr auto kPieceKeys = [] {
    std::array<BySquare<Key>, Piece::kIndices> keys{};
    Random random{2};
    for (const Colour colour : kColours) {
        for (const PieceType type : kPieceTypes) {
            for (const Square square : kSquares) {
                keys[Piece{colour, type}.index()][square] = random.next();
            }
        }
    }
    return keys;
}();

/// Zero for no piece, so that a capture needs no branch.
[[nodiscard]] constexpr Key key_of(Piece piece, Square square) {
    return kPieceKeys[piece.index()][square];
}

}  // namespace chuhe
