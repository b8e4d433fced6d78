// The two textbook searches: every line to the same depth, with no table and no quiescence.
#pragma once

#include "search/shared_search.h"
#include "search/tree.h"

namespace chuhe {

/// Runs `minimax` or `alphabeta`. With a depth as the only limit it searches once, so that the node
/// count is the textbook's. Under any other limit it deepens ply by ply.
[[nodiscard]] Report search_plainly(SharedSearch& shared, const ReportCallback& on_progress);

/// The same search to the limits' depth, with every node recorded.
[[nodiscard]] TreeNode trace_plainly(SharedSearch& shared);

}  // namespace chuhe
