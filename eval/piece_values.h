#pragma once

#include <array>

#include "bitboard/piece.h"

namespace chuhe {

/// Material, in points. The general is priceless, which mate scores express.
[[nodiscard]] constexpr int value_of(PieceType type) {
    constexpr std::array<int, kPieceTypeIndices> kValues{0, 0, 110, 110, 300, 600, 300, 70};
    return kValues[index_of(type)];
}

}  // namespace chuhe
