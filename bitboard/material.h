#pragma once

#include "bitboard/position.h"

namespace chuhe {

/// The chariots, horses and cannons of one side.
[[nodiscard]] inline Bitboard major_pieces(const Position& position, Colour colour) {
    return position.pieces(colour, PieceType::Chariot) | position.pieces(colour, PieceType::Horse) |
           position.pieces(colour, PieceType::Cannon);
}

/// Whether a side has a piece that can cross the river. A game in which neither has is drawn.
[[nodiscard]] inline bool has_attackers(const Position& position, Colour colour) {
    return (major_pieces(position, colour) | position.pieces(colour, PieceType::Soldier)).any();
}

[[nodiscard]] inline bool has_insufficient_material(const Position& position) {
    return !has_attackers(position, Colour::Red) && !has_attackers(position, Colour::Black);
}

}  // namespace chuhe
