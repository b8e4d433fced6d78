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
    SharedSearch shared{root, limits, settings, control};
    Report report;
    if (!shared.root_moves().empty()) {
        report = settings.algorithm == Algorithm::Full ? search_in_parallel(shared, on_progress)
                                                       : search_plainly(shared, on_progress);
    }
    report.elapsed = control.elapsed();
    control.wait_for_release(limits.infinite);
    return report;
}

Report Searcher::search_in_parallel(SharedSearch& shared, const ReportCallback& on_progress) {
    allocate();
    is_clear_ = false;
    table_->start_search();

    // A lower skill level must not get stronger with more threads.
    const std::size_t threads = shared.settings.skill_level < kMaxSkillLevel ? 1 : workers_.size();
    std::vector<Report> reports(threads);
    {
        std::vector<std::jthread> helpers;
        // However the leader leaves, even by an exception, the helpers stop before they are joined.
        const std::unique_ptr<SharedSearch,
                              decltype([](SharedSearch* search) { search->finish(); })>
            finisher{&shared};
        try {
            for (std::size_t index = 1;
                 index < threads && shared.check_in(0) != 0 && !shared.control.is_stopped();
                 ++index) {
                helpers.emplace_back([&, index] {
                    reports[index] = workers_[index]->run(shared, *table_, false, {});
                });
            }
        } catch (const std::system_error&) {
            // The system has no more threads to give. A move from fewer is better than none.
            reports.resize(helpers.size() + 1);
        }
        reports[0] = workers_[0]->run(shared, *table_, true, on_progress);
    }

    // A helper that got deeper than the leader and liked what it saw knows better, except
    // against a loss, which is proved.
    Report best = reports[0];
    if (shared.settings.lines == 1 && !shared.limits.depth) {
        for (const Report& report : reports) {
            if (report.depth > best.depth && report.score() > best.score() &&
                !best.score().is_loss()) {
                best = report;
            }
        }
    }
    best.nodes = shared.nodes();
    best.tablebase_hits = shared.tablebase_hits();
    return best;
}

}  // namespace chuhe
