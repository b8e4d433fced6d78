#pragma once

#include "bitboard/material.h"

namespace chuhe {

/// Whether a side has the pieces to force a win. It needs one that can cross the river, and a lone
/// cannon also needs an advisor for its screen. Without them it can only take a mate that is handed
/// to it, which any search sees.
[[nodiscard]] inline bool has_winning_material(const Position& position, Colour colour) {
    const auto pieces = [&](PieceType type) { return position.pieces(colour, type); };
    const Bitboard cannons = pieces(PieceType::Cannon);
    return (pieces(PieceType::Chariot) | pieces(PieceType::Horse) | pieces(PieceType::Soldier))
               .any() ||
           (cannons.any() && (cannons | pieces(PieceType::Advisor)).count() > 1);
}

}  // namespace chuhe
