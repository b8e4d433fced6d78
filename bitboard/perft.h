#pragma once

#include <cstdint>

#include "bitboard/position.h"

namespace chuhe {

inline constexpr int kMaxPerftDepth = 20;

/// perft() counts its last four plies bit-sliced, and perft_stats() its last three. They are at
/// full speed from those depths on.
inline constexpr int kSlicedPlies = 4;

/// The number of move sequences `depth` plies long. The last ply is counted without being played.
/// Only legality ends a line: repetitions and the move clock play no part.
[[nodiscard]] std::uint64_t perft(const Position& position, int depth);

/// The leaves of a tree, by what the last move did. A mate is also a check.
struct LeafStats {
    std::uint64_t nodes = 0;
    std::uint64_t captures = 0;
    std::uint64_t checks = 0;
    std::uint64_t mates = 0;
    std::uint64_t stalemates = 0;

    bool operator==(const LeafStats&) const = default;
};

/// The same leaves, sorted.
[[nodiscard]] LeafStats perft_stats(const Position& position, int depth);

}  // namespace chuhe
