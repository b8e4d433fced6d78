#pragma once

#include <vector>

#include "bitboard/move.h"
#include "eval/score.h"

namespace chuhe {

/// One position as `minimax` or `alphabeta` visited it. All scores are for the side to move at the
/// root, so even levels maximise and odd levels minimise.
struct TreeNode {
    /// The move that led here; `Move{}` at the root.
    Move move{};
    /// The value backed up. Under alpha-beta, one outside the window is only a bound.
    Score value;
    /// The window on entry. Minimax leaves it infinite.
    Score alpha = -Score::infinite();
    Score beta = Score::infinite();
    /// In the order searched.
    std::vector<TreeNode> children{};
    /// The moves that alpha-beta had no need to search.
    std::vector<Move> cut{};
};

}  // namespace chuhe
