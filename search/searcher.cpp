#include "search/searcher.h"

#include <algorithm>
#include <iterator>
#include <system_error>
#include <thread>

#include "search/plain.h"
#include "search/worker.h"

namespace chuhe {

Searcher::Searcher() = default;
Searcher::~Searcher() = default;

void Searcher::set_table_size(std::size_t megabytes) {
    table_ = std::make_unique<TranspositionTable>(megabytes);
}

void Searcher::set_threads(std::size_t count) {
    std::vector<std::unique_ptr<Worker>> added;
    while (workers_.size() + added.size() < count) {
        added.push_back(std::make_unique<Worker>());
    }
    workers_.reserve(count);
    std::ranges::move(added, std::back_inserter(workers_));
    workers_.resize(count);
}

void Searcher::allocate() {
    if (!table_) {
        set_table_size(kDefaultMegabytes);
    }
    if (workers_.empty()) {
        set_threads(1);
    }
}

void Searcher::clear() {
    if (is_clear_) {
        return;
    }
    table_->clear();
    for (const std::unique_ptr<Worker>& worker : workers_) {
        worker->clear();
    }
    is_clear_ = true;
}

Report Searcher::search(const Root& root, const Limits& limits, const SearchSettings& settings,
                        SearchControl& control, const ReportCallback& on_progress) {
    Job job{root, limits, settings, control};
    Report report;
    if (!job.root_moves().empty()) {
        report = settings.algorithm == Algorithm::Full ? search_in_parallel(job, on_progress)
                                                       : search_plainly(job, on_progress);
    }
    report.elapsed = control.elapsed();
    control.wait_for_release(limits.infinite);
    return report;
}

Report Searcher::search_in_parallel(Job& job, const ReportCallback& on_progress) {
    allocate();
    is_clear_ = false;
    table_->start_search();

    // A lower skill level must not get stronger with more threads.
    const std::size_t threads = job.settings.skill_level < kMaxSkillLevel ? 1 : workers_.size();
    std::vector<Report> reports(threads);
    {
        std::vector<std::jthread> helpers;
        try {
            for (std::size_t index = 1;
                 index < threads && job.check_in(0) != 0 && !job.control.is_stopped(); ++index) {
                helpers.emplace_back(
                    [&, index] { reports[index] = workers_[index]->run(job, *table_, false, {}); });
            }
        } catch (const std::system_error&) {
            // The system has no more threads to give. A move from fewer is better than none.
            reports.resize(helpers.size() + 1);
        }
        reports[0] = workers_[0]->run(job, *table_, true, on_progress);
        job.finish();
    }

    // A helper that got deeper than the leader and liked what it saw knows better.
    Report best = reports[0];
    if (job.settings.lines == 1 && !job.limits.depth) {
        for (const Report& report : reports) {
            if (report.depth > best.depth && report.score() > best.score()) {
                best = report;
            }
        }
    }
    best.nodes = job.nodes();
    return best;
}

}  // namespace chuhe
