#pragma once

#include <span>
#include <string>
#include <vector>

#include "bitboard/position.h"

namespace chuhe::perf {

/// Positions of one kind. There are too many for a branch predictor to learn them by heart.
struct Phase {
    std::string name;
    std::vector<Position> positions;
};

/// "opening", "middlegame", "endgame" and "in_check": the ends of short seeded lines from the
/// standard perft positions. Each position has a legal move.
[[nodiscard]] std::span<const Phase> phases();

}  // namespace chuhe::perf
