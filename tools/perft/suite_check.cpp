#include "tools/perft/suite_check.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "tools/perft/suite_file.h"

namespace chuhe::deep_perft {
namespace {

std::vector<SuiteCount> counts_to_make(const boards::PerftCase& subject, int depth) {
    std::vector<SuiteCount> counts;
    if (subject.counts.empty()) {
        counts.push_back({.subject = &subject, .depth = depth});
    }
    for (const auto& [known_depth, nodes] : subject.counts) {
        if (known_depth <= depth) {
            counts.push_back({.subject = &subject, .depth = known_depth, .expected = nodes});
        }
    }
    return counts;
}

/// Its share of the progress bar.
double weight_of(const SuiteCount& count) {
    return 1 + static_cast<double>(count.expected.value_or(0));
}

}  // namespace

SuiteCheck::SuiteCheck(int depth, bool stats, Counter& counter, RunOptions options, Report report)
    : depth_{depth},
      stats_{stats},
      counter_{counter},
      options_{std::move(options)},
      report_{std::move(report)} {}

void SuiteCheck::run(const std::filesystem::path& path) {
    result_.complete = false;
    preview_suite(path, [this](const boards::PerftCase& subject) {
        for (const SuiteCount& count : counts_to_make(subject, depth_)) {
            whole_weight_ += weight_of(count);
        }
        return !options_.stop.stop_requested();
    });

    bool has_counts = false;
    bool stopped = false;
    visit_suite(path, [&](const boards::PerftCase& subject) {
        has_counts = has_counts || !subject.counts.empty();
        stopped = options_.stop.stop_requested() ||
                  !std::ranges::all_of(counts_to_make(subject, depth_),
                                       [this](const SuiteCount& count) { return make(count); });
        return !stopped;
    });
    if (!stopped && has_counts && result_.checked == 0) {
        throw InputError{
            fmt::format("{}: the suite has no count at depth {} or less", path.string(), depth_)};
    }
    result_.complete = !stopped;
}

bool SuiteCheck::make(SuiteCount count) {
    RunOptions one = options_;
    one.on_progress = [&](double part) {
        if (options_.on_progress && whole_weight_ > 0) {
            options_.on_progress((done_weight_ + (part * weight_of(count))) / whole_weight_);
        }
    };
    const Totals totals =
        deep_perft::run(Plan{count.subject->position, count.depth, stats_}, counter_, one);
    result_.seconds += totals.seconds;
    if (!totals.complete()) {
        return false;
    }
    count.tally = totals.tally;
    LeafStats sum{.nodes = result_.nodes};
    add_to(sum, count.tally);
    result_.nodes = sum.nodes;
    ++(count.expected ? result_.checked : result_.unchecked);
    result_.wrong += count.is_wrong() ? 1U : 0U;
    done_weight_ += weight_of(count);
    report_(count);
    return true;
}

}  // namespace chuhe::deep_perft
