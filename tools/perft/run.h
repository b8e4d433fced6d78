// Counting a plan's subtrees on threads, and adding up what work folders have kept.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <stop_token>
#include <vector>

#include "tools/jobs/work_folder.h"
#include "tools/perft/counter.h"
#include "tools/perft/plan.h"

namespace chuhe::deep_perft {

struct Branch {
    Move move{};
    LeafStats tally;

    bool operator==(const Branch&) const = default;
};

/// The sums over the subtrees that are finished.
struct Totals {
    LeafStats tally;
    /// For each move of the root, in the order of sorted_moves().
    std::vector<Branch> branches;

    std::size_t finished = 0;
    /// How many subtrees the run was to count: all of them, or a shard's share.
    std::size_t subtrees = 0;
    /// The nodes that this run counted, and did not read from a folder, and the time that it took.
    std::uint64_t new_nodes = 0;
    double seconds = 0;

    [[nodiscard]] bool complete() const { return finished == subtrees; }
};

struct RunOptions {
    int threads = 1;
    jobs::Shard shard{};
    /// Subtrees in it are not counted again, and new ones are added to it. May be null.
    jobs::Journal* journal = nullptr;
    std::stop_token stop{};
    /// From 0 to 1, on any thread but on one at a time. May be empty.
    std::function<void(double)> on_progress{};
};

/// `counter` must count stats if the plan does. Throws InputError on overflow or a failed write.
[[nodiscard]] Totals run(const Plan& plan, Counter& counter, const RunOptions& options = {});

/// `plan` is Plan::of(shards.job()). Throws InputError if work that is needed is unfinished.
[[nodiscard]] Totals merge(const Plan& plan, const jobs::ShardSet& shards);

}  // namespace chuhe::deep_perft
