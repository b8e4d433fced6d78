// Compiled once a tier: the build names the kernel and the function that hands it out.
#include "perf/kernels/kernels.h"

#include "eval/kernels.h"

namespace chuhe::perf {
namespace {

[[gnu::flatten]] void update_psqt(const psqt::Weights& weights, const psqt::Sums& before,
                                  std::span<const Change> changes, std::span<psqt::Sums> after) {
    for (std::size_t index = 0; index < changes.size(); ++index) {
        after[index].advance<CHUHE_KERNEL>(weights, before, changes[index]);
    }
}

[[gnu::flatten]] void update_network(const Network::Block& block, const Network::Sums& before,
                                     std::span<const InputChange> changes,
                                     std::span<Network::Sums> after) {
    for (std::size_t index = 0; index < changes.size(); ++index) {
        CHUHE_KERNEL::advance(after[index], before, block, changes[index], {});
    }
}

[[gnu::flatten]] std::int64_t score(const Network& network,
                                    std::span<const SummedPosition> positions) {
    std::int64_t total = 0;
    for (const SummedPosition& position : positions) {
        total += network.score<CHUHE_KERNEL>(position.sums, position.side_to_move, position.bucket);
    }
    return total;
}

}  // namespace

Kernels CHUHE_KERNELS() {
    return {.tier = simd::kTier,
            .update_psqt = update_psqt,
            .update_network = update_network,
            .score = score};
}

}  // namespace chuhe::perf
