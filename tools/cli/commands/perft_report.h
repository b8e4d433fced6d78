// What `perft` prints for a count, and `merge` for its folders.
#pragma once

#include <string>

#include "tools/cli/arguments.h"
#include "tools/cli/flags.h"
#include "tools/cli/json_output.h"
#include "tools/perft/run.h"

namespace chuhe::cli {

/// `object` with the tally's nodes, and with `stats` its other fields.
[[nodiscard]] Json with_tally(Json object, const deep_perft::LeafStats& tally, bool stats);
/// Such as "1920", or with stats "1920 (captures 72, checks 6, mates 0, stalemates 0)".
[[nodiscard]] std::string tally_text(const deep_perft::LeafStats& tally, bool stats);
[[nodiscard]] std::uint64_t perft_speed(std::uint64_t nodes, double seconds);
[[nodiscard]] std::string perft_time_line(std::uint64_t nodes, double seconds);

struct PerftReport {
    bool json = false;
    bool divide = false;
    MoveStyle style{};

    /// An unfinished count is no success, so that no script takes it for the whole.
    [[nodiscard]] Exit print(const deep_perft::Plan& plan, const deep_perft::Totals& totals,
                             jobs::Shard shard = {}) const;
};

/// For `chuhe merge`, when the job's kind is deep_perft::Plan::kJobKind.
[[nodiscard]] Exit merge_perft(const jobs::ShardSet& shards, bool json);

}  // namespace chuhe::cli
