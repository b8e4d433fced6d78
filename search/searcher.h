#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "search/control.h"
#include "search/path.h"
#include "search/settings.h"

namespace chuhe {

class SharedSearch;
class TranspositionTable;
class Worker;

/// Runs searches, and keeps the table and the threads' histories from one to the next.
///
/// Threads share nothing but the table (Lazy SMP): each searches the same root, and they drift
/// apart because each finds the others' results there. With one thread the search is deterministic.
class Searcher {
public:
    static constexpr std::size_t kDefaultMegabytes = 16;

    /// Allocates nothing until it is needed.
    Searcher();
    Searcher(const Searcher&) = delete;
    Searcher& operator=(const Searcher&) = delete;
    ~Searcher();

    /// These throw std::bad_alloc, and then change nothing.
    void set_table_size(std::size_t megabytes);
    void set_threads(std::size_t count);
    /// Allocates now what the first search would.
    void allocate();

    /// Forgets earlier searches.
    void clear();

    /// `control` has been reset by the caller.
    Report search(const Root& root, const Limits& limits, const SearchSettings& settings,
                  SearchControl& control, const ReportCallback& on_progress);

private:
    Report search_in_parallel(SharedSearch& shared, const ReportCallback& on_progress);

    std::unique_ptr<TranspositionTable> table_;
    std::vector<std::unique_ptr<Worker>> workers_;
    bool is_clear_ = true;
};

}  // namespace chuhe
