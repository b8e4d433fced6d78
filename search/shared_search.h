#pragma once

#include <atomic>
#include <cstdint>

#include "search/control.h"
#include "search/path.h"
#include "search/settings.h"
#include "search/time_plan.h"

namespace chuhe {

/// One search, as all of its threads see it.
class SharedSearch {
public:
    /// The references must outlive this.
    SharedSearch(const Root& from, const Limits& search_limits,
                 const SearchSettings& search_settings, const SearchControl& search_control);

    const Root root;
    const Limits& limits;
    const SearchSettings& settings;
    const SearchControl& control;
    const TimePlan time;

    /// The legal moves that the limits leave.
    [[nodiscard]] const MoveList& root_moves() const { return root_moves_; }

    /// A thread calls this with the nodes that it has searched since its last call. The answer is
    /// how many it may search before the next, and zero when the search is over.
    [[nodiscard]] std::uint64_t check_in(std::uint64_t nodes);
    void finish() { finished_ = true; }

    /// The nodes checked in so far.
    [[nodiscard]] std::uint64_t nodes() const { return nodes_; }

    void count_tablebase_hit() { tablebase_hits_.fetch_add(1, std::memory_order_relaxed); }
    [[nodiscard]] std::uint64_t tablebase_hits() const { return tablebase_hits_; }

    /// Whether a score that was found at `depth` makes a deeper search pointless.
    [[nodiscard]] bool is_settled_by(Score score, int depth) const;

private:
    MoveList root_moves_;
    std::atomic<std::uint64_t> nodes_ = 0;
    std::atomic<std::uint64_t> tablebase_hits_ = 0;
    std::atomic<bool> finished_ = false;
};

/// Counts one thread's nodes, and checks in with the search often enough to stop on time.
class NodeCounter {
public:
    NodeCounter() = default;
    /// Unless it `may_stop`, the thread goes on whatever the limits say, until allow_stop().
    explicit NodeCounter(SharedSearch& shared, bool may_stop = true)
        : shared_{&shared}, may_stop_{may_stop} {
        check_in();
    }

    void allow_stop() { may_stop_ = true; }

    void count() {
        if (++nodes_ >= next_check_) [[unlikely]] {
            check_in();
        }
    }

    /// Brings the search's total up to date.
    void check_in() {
        const std::uint64_t allowance = shared_->check_in(nodes_ - reported_);
        reported_ = nodes_;
        next_check_ = nodes_ + allowance;
        must_stop_ = must_stop_ || (allowance == 0 && may_stop_);
    }

    [[nodiscard]] std::uint64_t nodes() const { return nodes_; }
    [[nodiscard]] bool must_stop() const { return must_stop_; }

private:
    SharedSearch* shared_ = nullptr;
    std::uint64_t nodes_ = 0;
    std::uint64_t reported_ = 0;
    std::uint64_t next_check_ = 0;
    bool may_stop_ = true;
    bool must_stop_ = false;
};

}  // namespace chuhe
