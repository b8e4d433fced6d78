#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>

#include "tools/boards/suite.h"
#include "tools/perft/run.h"

namespace chuhe::deep_perft {

/// One position of a suite at one depth.
struct SuiteCount {
    /// Valid only while the count is being reported.
    const boards::PerftCase* subject = nullptr;
    int depth = 0;
    std::optional<std::uint64_t> expected{};
    LeafStats tally{};

    [[nodiscard]] bool is_wrong() const { return expected && *expected != tally.nodes; }
};

struct SuiteResult {
    /// Counts that the file gives, and those of them that are wrong.
    std::uint64_t checked = 0;
    std::uint64_t wrong = 0;
    /// Positions for which it gives none.
    std::uint64_t unchecked = 0;
    std::uint64_t nodes = 0;
    double seconds = 0;
    bool complete = true;
};

/// Counts each position of a file at every depth up to `depth` that has a known count, or, if it
/// has none at all, at `depth`. Each count is reported as it is made, and then forgotten.
class SuiteCheck {
public:
    using Report = std::function<void(const SuiteCount&)>;

    SuiteCheck(int depth, bool stats, Counter& counter, RunOptions options, Report report);

    /// Throws InputError for a bad line, or if the file has counts and all of them are deeper.
    void run(const std::filesystem::path& path);
    /// Also after an error.
    [[nodiscard]] const SuiteResult& result() const { return result_; }

private:
    [[nodiscard]] bool make(SuiteCount count);

    int depth_;
    bool stats_;
    Counter& counter_;
    RunOptions options_;
    Report report_;
    SuiteResult result_;
    /// For the progress bar. The whole is zero if it is not known.
    double whole_weight_ = 0;
    double done_weight_ = 0;
};

}  // namespace chuhe::deep_perft
