#include "tools/cli/commands/suite_run.h"

#include <algorithm>

#include "support/refuse.h"
#include "tools/cli/commands/perft_report.h"
#include "tools/cli/console.h"
#include "tools/perft/suite_file.h"

namespace chuhe::cli {
namespace {

using boards::PerftCase;

/// A count's share of the progress bar.
double weight_of(const PerftCase& subject, int depth) {
    return 1 + static_cast<double>(subject.counts.contains(depth) ? subject.counts.at(depth) : 0);
}

}  // namespace

Exit SuiteRun::run(const std::filesystem::path& path) {
    deep_perft::preview_suite(path, [this](const PerftCase& subject) { return weigh(subject); });
    bool complete = true;
    try {
        bool has_counts = false;
        deep_perft::visit_suite(path, [&](const PerftCase& subject) {
            has_counts = has_counts || !subject.counts.empty();
            complete = count(subject);
            return complete;
        });
        if (complete && has_counts && checked_ == 0 && !settings_.output) {
            refuse("{}: the suite has no count at depth {} or less", path.string(),
                   settings_.depth);
        }
    } catch (const InputError&) {
        if (json_.is_begun()) {
            end_document(false);
        }
        throw;
    }
    return finish(complete);
}

Exit SuiteRun::run(std::span<const PerftCase> cases) {
    return finish(
        std::ranges::all_of(cases, [this](const PerftCase& next) { return weigh(next); }) &&
        std::ranges::all_of(cases, [this](const PerftCase& next) { return count(next); }));
}

std::vector<int> SuiteRun::depths_of(const PerftCase& subject) const {
    std::vector<int> depths;
    for (int depth = 0; depth <= settings_.depth; ++depth) {
        if (subject.counts.contains(depth) || (settings_.output && depth > 0)) {
            depths.push_back(depth);
        }
    }
    return depths.empty() && subject.counts.empty() ? std::vector{settings_.depth} : depths;
}

bool SuiteRun::weigh(const PerftCase& subject) {
    for (const int depth : depths_of(subject)) {
        whole_weight_ += weight_of(subject, depth);
    }
    return !settings_.options.stop.stop_requested();
}

bool SuiteRun::count(const PerftCase& subject) {
    const std::uint64_t checked_before = checked_;
    PerftCase counted = subject;
    counted.counts.clear();
    for (const int depth : depths_of(subject)) {
        const double weight = weight_of(subject, depth);
        deep_perft::RunOptions options = settings_.options;
        options.on_progress = [&](double part) {
            if (whole_weight_ > 0) {
                bar_.update((done_weight_ + (part * weight)) / whole_weight_, "perft");
            }
        };
        const deep_perft::Totals totals = deep_perft::run(
            {subject.position, depth, settings_.stats, deep_perft::Plan::Cut::Fastest}, counter_,
            options);
        seconds_ += totals.seconds;
        if (!totals.complete()) {
            return false;
        }
        done_weight_ += weight;
        deep_perft::add_to(sum_, totals.tally);
        counted.counts[depth] = totals.tally.nodes;
        report(subject, depth, totals.tally);
    }
    ++positions_;
    unchecked_ += checked_ == checked_before ? 1 : 0;
    if (settings_.output) {
        settings_.output->write(deep_perft::suite_line(counted) + '\n');
    } else if (subject.counts.empty() && !settings_.json && !settings_.stats) {
        bar_.clear();
        show("{}\n", printable(deep_perft::suite_line(counted)));
    }
    require_output();
    return !settings_.options.stop.stop_requested();
}

void SuiteRun::report(const PerftCase& subject, int depth, const deep_perft::LeafStats& tally) {
    const bool is_known = subject.counts.contains(depth);
    const bool is_wrong = is_known && subject.counts.at(depth) != tally.nodes;
    checked_ += is_known ? 1 : 0;
    wrong_ += is_wrong ? 1 : 0;
    if (settings_.json || settings_.stats || is_wrong) {
        bar_.clear();
    }
    if (settings_.json) {
        const Json count{{"origin", subject.origin.empty() ? subject.name : subject.origin},
                         {"fen", to_fen(subject.position)},
                         {"depth", depth},
                         {"expected", is_known ? Json(subject.counts.at(depth)) : Json()}};
        json_.add(with_tally(count, tally, settings_.stats));
    } else if (is_wrong) {
        show("{}\n", printable(deep_perft::wrong_count_text(subject, depth, tally.nodes)));
    } else if (settings_.stats) {
        show("{}: depth {} gives {}\n", printable(subject.origin), depth, tally_text(tally, true));
    }
}

Exit SuiteRun::finish(bool complete) {
    bar_.clear();
    if (settings_.output && complete) {
        settings_.output->commit();
    }
    if (settings_.json) {
        end_document(complete);
    } else {
        // Where a suite may have been printed above, these are its remarks, so that it reads back.
        const std::string_view lead = checked_ == 0 || settings_.output ? "# " : "";
        if (settings_.output && complete) {
            show("# Positions written: {}\n", positions_);
        }
        show("{0}{1}Counts checked: {2}, wrong: {3}\n{1}Nodes searched: {4}\n{1}{5}",
             complete ? "" : "Stopped early\n", lead, checked_, wrong_, sum_.nodes,
             perft_time_line(sum_.nodes, seconds_));
    }
    if (unchecked_ > 0 && !settings_.output) {
        warn("{}: {} of the positions have no count such as ';D2 1920' within the depth",
             checked_ == 0 ? "nothing was checked" : "not everything was checked", unchecked_);
    }
    return wrong_ == 0 && complete ? Exit::Success : Exit::CheckFailed;
}

void SuiteRun::end_document(bool complete) {
    json_.finish({{"nodes", sum_.nodes},
                  {"seconds", seconds_},
                  {"nps", perft_speed(sum_.nodes, seconds_)},
                  {"checked", checked_},
                  {"wrong", wrong_},
                  {"unchecked", unchecked_},
                  {"complete", complete}});
}

}  // namespace chuhe::cli
