#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

#include "tools/boards/suite.h"
#include "tools/cli/arguments.h"
#include "tools/cli/json_output.h"
#include "tools/cli/progress.h"
#include "tools/jobs/output_file.h"
#include "tools/perft/run.h"

namespace chuhe::cli {

/// `perft --suite` and `--write-suite`. Each count goes out as it is made, in the JSON document
/// too, and is then forgotten.
class SuiteRun {
public:
    struct Settings {
        int depth = 0;
        bool stats = false;
        bool json = false;
        deep_perft::RunOptions options{};
        /// Takes each position with its count at every depth. May be null.
        jobs::OutputFile* output = nullptr;
    };

    SuiteRun(Settings settings, deep_perft::Counter& counter)
        : settings_{std::move(settings)}, counter_{counter} {}

    /// Throws InputError for a bad line, or if the file has counts and all of them are too deep.
    [[nodiscard]] Exit run(const std::filesystem::path& path);
    [[nodiscard]] Exit run(std::span<const boards::PerftCase> cases);

private:
    [[nodiscard]] std::vector<int> depths_of(const boards::PerftCase& subject) const;
    /// These two return false after a stop request.
    bool weigh(const boards::PerftCase& subject);
    bool count(const boards::PerftCase& subject);
    void report(const boards::PerftCase& subject, int depth, const deep_perft::LeafStats& tally);
    [[nodiscard]] Exit finish(bool complete);
    void end_document(bool complete);

    Settings settings_;
    deep_perft::Counter& counter_;
    ProgressBar bar_;
    /// For the bar. The whole is zero for a pipe.
    double whole_weight_ = 0;
    double done_weight_ = 0;
    JsonList json_{"counts"};

    /// Known counts, and those of them that are wrong.
    std::uint64_t checked_ = 0;
    std::uint64_t wrong_ = 0;
    /// All positions, and those with no known count within the depth.
    std::uint64_t positions_ = 0;
    std::uint64_t unchecked_ = 0;
    deep_perft::LeafStats sum_;
    double seconds_ = 0;
};

}  // namespace chuhe::cli
