#include "tools/perft/suite_check.h"

#include <fmt/format.h>

#include <algorithm>

namespace chuhe::deep_perft {
namespace {

std::vector<SuiteCount> counts_to_make(std::span<const boards::PerftCase> suite, int depth) {
    std::vector<SuiteCount> counts;
    for (const boards::PerftCase& subject : suite) {
        if (subject.counts.empty()) {
            counts.push_back({.subject = &subject, .depth = depth});
        }
        for (const auto& [known_depth, nodes] : subject.counts) {
            if (known_depth <= depth) {
                counts.push_back({.subject = &subject, .depth = known_depth, .expected = nodes});
            }
        }
    }
    return counts;
}

/// Its share of the progress bar.
double weight_of(const SuiteCount& count) {
    return 1 + static_cast<double>(count.expected.value_or(0));
}

}  // namespace

SuiteResult check_suite(std::span<const boards::PerftCase> suite, int depth, bool stats,
                        Counter& counter, const RunOptions& options) {
    const std::vector<SuiteCount> waiting = counts_to_make(suite, depth);
    if (waiting.empty()) {
        throw InputError{fmt::format("the suite has no count at depth {} or less", depth)};
    }
    double all = 0;
    for (const SuiteCount& count : waiting) {
        all += weight_of(count);
    }

    SuiteResult result;
    LeafStats sum;
    double done = 0;
    for (SuiteCount count : waiting) {
        RunOptions one = options;
        if (options.on_progress) {
            one.on_progress = [&](double part) {
                options.on_progress((done + (part * weight_of(count))) / all);
            };
        }
        const Totals totals = run(Plan{count.subject->position, count.depth, stats}, counter, one);
        result.seconds += totals.seconds;
        if (!totals.complete()) {
            result.complete = false;
            break;
        }
        count.tally = totals.tally;
        result.counts.push_back(count);
        add_to(sum, count.tally);
        done += weight_of(count);
    }
    result.nodes = sum.nodes;
    return result;
}

}  // namespace chuhe::deep_perft
