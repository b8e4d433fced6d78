#pragma once

#include <cstdint>
#include <functional>
#include <stop_token>

#include "search/mate.h"
#include "search/path.h"

namespace chuhe {

/// Proves a forced mate for the side to move, or that there is none. Nothing is pruned or guessed.
/// Leaving the defender without a move counts as mate. A line that the rules would end first, by a
/// third occurrence or the move clock, is no mate.
[[nodiscard]] MateSolution solve_mate(const Root& root, const MateProblem& problem,
                                      const std::stop_token& stop_token);

/// Is asked every thousand nodes or so, with the number made so far.
using ShouldStop = std::function<bool(std::uint64_t nodes)>;

/// Looks for any mate by checks alone, within about `budget` nodes.
[[nodiscard]] MateSolution probe_for_mate(const Root& root, std::uint64_t budget,
                                          const ShouldStop& should_stop);

}  // namespace chuhe
