#pragma once

#include <array>

#include "bitboard/piece.h"

namespace chuhe {

/// Material, in points. The general is priceless, which mate scores express.
inline constexpr std::array<int, kPieceTypeIndices> kPieceValues{0, 0, 110, 110, 300, 600, 300, 70};

[[nodiscard]] constexpr int value_of(PieceType type) {
    return kPieceValues[index_of(type)];
}

}  // namespace chuhe
