#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <optional>
#include <vector>

#include "bitboard/move.h"

namespace chuhe {

using Milliseconds = std::chrono::milliseconds;

inline constexpr int kMaxSearchDepth = 240;

/// The game clock of the side to move.
struct TimeLeft {
    Milliseconds remaining{0};
    Milliseconds increment{0};
    /// Moves until more time is added. Zero means that `remaining` is for the whole game.
    int moves_to_go = 0;
};

/// When a search ends: at the first limit that it meets. With none it runs until it is stopped, or
/// until it has nothing left to learn.
struct Limits {
    std::optional<int> depth{};
    std::optional<std::uint64_t> nodes{};
    /// Ends the search after the first iteration that passes this many nodes.
    std::optional<std::uint64_t> soft_nodes{};
    std::optional<Milliseconds> move_time{};
    std::optional<TimeLeft> clock{};
    /// Ends the search on finding a mate in at most this many moves.
    std::optional<int> mate{};

    /// Holds the answer back until the search is stopped.
    bool infinite = false;
    /// Holds the answer back until the ponder hit or a stop. The time until then counts as thought.
    bool ponder = false;

    /// If not empty, only these moves are considered at the root.
    std::vector<Move> only_moves{};
    std::vector<Move> banned_moves{};

    /// Whether the search is sure to end by itself.
    [[nodiscard]] bool is_finite() const {
        return !infinite && (depth || nodes || soft_nodes || move_time || clock);
    }
    [[nodiscard]] bool allows(Move move) const {
        return (only_moves.empty() || std::ranges::count(only_moves, move) > 0) &&
               std::ranges::count(banned_moves, move) == 0;
    }
};

}  // namespace chuhe
