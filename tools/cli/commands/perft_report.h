// What `perft` prints, and `merge` for its folders.
#pragma once

#include <string>

#include "tools/cli/arguments.h"
#include "tools/cli/move_style.h"
#include "tools/perft/comparison.h"
#include "tools/perft/suite_check.h"

namespace chuhe::cli {

/// Each function prints a result, and gives the exit status for it. An unfinished count is no
/// success, so that no script takes it for the whole.
struct PerftReport {
    bool json = false;
    bool divide = false;
    MoveStyle style{};

    [[nodiscard]] Exit print(const deep_perft::Plan& plan, const deep_perft::Totals& totals,
                             jobs::Shard shard = {}) const;
    [[nodiscard]] Exit print(const deep_perft::SuiteResult& result, bool stats) const;
    [[nodiscard]] Exit print(const deep_perft::Comparison& comparison, const std::string& peer,
                             double seconds) const;
};

/// For `chuhe merge`, when the job's kind is deep_perft::Plan::kJobKind.
[[nodiscard]] Exit merge_perft(const jobs::ShardSet& shards, bool json);

}  // namespace chuhe::cli
