#pragma once

#include <stop_token>

#include "search/mate.h"
#include "search/path.h"

namespace chuhe {

/// Proves a forced mate for the side to move, or that there is none. Nothing is pruned or guessed.
/// Leaving the defender without a move counts as mate. A line that the rules would end first, by a
/// third occurrence or the move clock, is no mate.
[[nodiscard]] MateSolution solve_mate(const Root& root, const MateProblem& problem,
                                      const std::stop_token& stop_token);

}  // namespace chuhe
