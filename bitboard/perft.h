#pragma once

#include <cstdint>

#include "bitboard/position.h"

namespace chuhe {

inline constexpr int kMaxPerftDepth = 20;

/// The number of move sequences `depth` plies long. The last ply is counted without being played.
/// Only legality ends a line: repetitions and the move clock play no part.
[[nodiscard]] std::uint64_t perft(const Position& position, int depth);

}  // namespace chuhe
