#include "search/mate_scout.h"

#include <algorithm>

#include "search/parameters.h"
#include "search/solver.h"

namespace chuhe {

void MateScout::start_search() {
    mate_.reset();
    next_look_ = last_proof_nodes_ != 0 ? 0 : static_cast<std::uint64_t>(param::mate_probe_nodes);
}

void MateScout::look(const SharedSearch& shared, NodeCounter& counter) {
    if (counter.nodes() < next_look_ || mate_) {
        return;
    }
    next_look_ = 2 * counter.nodes();
    const std::uint64_t budget =
        std::max(counter.nodes() / static_cast<std::uint64_t>(param::mate_probe_share),
                 2 * last_proof_nodes_);
    std::uint64_t counted = 0;
    const MateSolution solution = probe_for_mate(shared.root, budget, [&](std::uint64_t nodes) {
        for (; counted < nodes && !counter.must_stop(); ++counted) {
            counter.count();
        }
        return counter.must_stop();
    });
    last_proof_nodes_ = 0;
    const MoveList& allowed = shared.root_moves();
    if (solution.moves && std::ranges::find(allowed, solution.line[0]) != allowed.end()) {
        mate_ = {Score::mate_in(static_cast<int>(solution.line.size())), solution.line};
        last_proof_nodes_ = solution.nodes;
    }
}

}  // namespace chuhe
