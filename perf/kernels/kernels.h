// The evaluation's inner loops, as the scalar reference and as each tier compiles them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "eval/network.h"
#include "eval/psqt.h"

namespace chuhe::perf {

/// What the network's output needs of a position.
struct SummedPosition {
    std::vector<Network::Sums> sums;
    Colour side_to_move;
    OutputBucket bucket;
};

/// Each call does a batch of work, so that the call itself is not what is measured.
struct Kernels {
    /// The tier that the code was compiled for.
    std::string_view tier;

    /// Sets each of `after` to `before` with the change of the same index made.
    void (*update_psqt)(const psqt::Weights& weights, const psqt::Sums& before,
                        std::span<const Change> changes, std::span<psqt::Sums> after);
    void (*update_network)(const Network::Block& block, const Network::Sums& before,
                           std::span<const InputChange> changes, std::span<Network::Sums> after);
    /// The sum of the scores.
    std::int64_t (*score)(const Network& network, std::span<const SummedPosition> positions);
};

// Even these need a processor that has their tier.
[[nodiscard]] [[gnu::visibility("default")]] Kernels scalar_kernels();
[[nodiscard]] [[gnu::visibility("default")]] Kernels base_kernels();
[[nodiscard]] [[gnu::visibility("default")]] Kernels avx2_kernels();
[[nodiscard]] [[gnu::visibility("default")]] Kernels avx512_kernels();

}  // namespace chuhe::perf
