// Compiled once a tier: the build names the kernel and the function that hands it out.
#include "perf/kernels/kernels.h"

namespace chuhe::perf {
namespace {

template <std::size_t Width, class Sums>
[[gnu::flatten]] void update(const Weights<Width>& weights, const Sums& before,
                             std::span<const Change> changes, std::span<Sums> after) {
    for (std::size_t index = 0; index < changes.size(); ++index) {
        after[index].template advance<CHUHE_KERNEL>(weights, before, changes[index]);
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
    return {.tier = simd::kTier, .update_psqt = update, .update_network = update, .score = score};
}

}  // namespace chuhe::perf
