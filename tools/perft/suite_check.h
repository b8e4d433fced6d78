#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "tools/boards/suite.h"
#include "tools/perft/run.h"

namespace chuhe::deep_perft {

/// One position of a suite at one depth.
struct SuiteCount {
    const boards::PerftCase* subject = nullptr;
    int depth = 0;
    std::optional<std::uint64_t> expected{};
    LeafStats tally{};

    [[nodiscard]] bool is_wrong() const { return expected && *expected != tally.nodes; }
};

struct SuiteResult {
    std::vector<SuiteCount> counts;
    std::uint64_t nodes = 0;
    double seconds = 0;
    bool complete = true;
};

/// Counts each position at every depth up to `depth` that has a known count, or, if it has none at
/// all, at `depth`. Throws InputError if that leaves nothing to count.
[[nodiscard]] SuiteResult check_suite(std::span<const boards::PerftCase> suite, int depth,
                                      bool stats, Counter& counter, const RunOptions& options);

}  // namespace chuhe::deep_perft
