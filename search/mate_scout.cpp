#include "search/mate_scout.h"

#include <algorithm>

#include "search/parameters.h"
#include "search/solver.h"

namespace chuhe {

void MateScout::start_search() {
    next_look_ = last_proof_nodes_ != 0 ? 0 : static_cast<std::uint64_t>(param::mate_probe_nodes);
}

void MateScout::note_mate(std::uint64_t nodes) {
    if (last_proof_nodes_ == 0) {
        last_proof_nodes_ = nodes / static_cast<std::uint64_t>(param::mate_probe_share);
    }
}

std::optional<Variation> MateScout::look(const SharedSearch& shared, NodeCounter& counter) {
    if (counter.nodes() < next_look_) {
        return std::nullopt;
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
    if (!solution.moves || !shared.limits.allows(solution.line[0])) {
        last_proof_nodes_ = 0;
        return std::nullopt;
    }
    last_proof_nodes_ = solution.nodes;
    return Variation{Score::mate_in(static_cast<int>(solution.line.size())), solution.line};
}

}  // namespace chuhe
