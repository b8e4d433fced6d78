#pragma once

#include "bitboard/piece.h"
#include "bitboard/square.h"

namespace chuhe {

/// What one piece adds to the evaluation, in points for its own side.
struct Contribution {
    Square square;
    Piece piece;
    int points = 0;
};

}  // namespace chuhe
