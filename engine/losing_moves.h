#pragma once

#include <vector>

#include "engine/game.h"

namespace chuhe {

/// A move that loses the game by perpetual check or chase.
struct LosingMove {
    Move move{};
    /// The opponent's move that brings the position about for the third time. `Move{}` if `move`
    /// does so itself.
    Move reply{};
    /// The verdict that would follow.
    Verdict verdict;
};

/// The moves with which the side to move would lose by repetition, at once or through the reply.
[[nodiscard]] std::vector<LosingMove> moves_losing_by_repetition(const Game& game);

}  // namespace chuhe
