#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <utility>

namespace chuhe {

/// How other threads steer one search: they can stop it, or end its pondering.
class SearchControl {
public:
    using Clock = std::chrono::steady_clock;

    /// Readies the control for a search that starts now.
    void reset(bool pondering) {
        const std::scoped_lock lock{mutex_};
        stopped_ = false;
        pondering_ = pondering;
        started_ = Clock::now();
        pondered_ = std::chrono::microseconds{0};
    }

    /// For a caller that has no other thread to stop the search from. The thread that calls this
    /// is to run the search, and asks `should_stop` each time that it checks in.
    void poll_with(std::function<bool()> should_stop) {
        should_stop_ = std::move(should_stop);
        poller_ = std::this_thread::get_id();
    }
    [[nodiscard]] bool poll() const {
        return should_stop_ && std::this_thread::get_id() == poller_ && should_stop_();
    }

    void stop() {
        const std::scoped_lock lock{mutex_};
        stopped_ = true;
        changed_.notify_all();
    }

    void ponder_hit() {
        const std::scoped_lock lock{mutex_};
        if (pondering_) {
            pondered_ = elapsed();
            pondering_ = false;
            changed_.notify_all();
        }
    }

    [[nodiscard]] bool is_stopped() const { return stopped_.load(std::memory_order_relaxed); }
    [[nodiscard]] bool is_pondering() const { return pondering_; }

    [[nodiscard]] std::chrono::microseconds elapsed() const {
        return std::chrono::duration_cast<std::chrono::microseconds>(Clock::now() - started_);
    }
    /// Whether the search has thought for `time`, and may end. Pondering counts once it is hit.
    [[nodiscard]] bool has_used(std::chrono::microseconds time) const {
        return !pondering_ && elapsed() >= time;
    }
    /// The time before the ponder hit, and zero until then.
    [[nodiscard]] std::chrono::microseconds pondered() const { return pondered_; }

    /// Holds back the answer of a search that has finished early, as the protocols demand.
    void wait_for_release(bool infinite) {
        std::unique_lock lock{mutex_};
        changed_.wait(lock, [&] { return stopped_ || !(infinite || pondering_); });
    }

private:
    std::mutex mutex_;
    std::condition_variable changed_;
    std::atomic<bool> stopped_ = false;
    std::atomic<bool> pondering_ = false;
    Clock::time_point started_;
    std::atomic<std::chrono::microseconds> pondered_{};
    std::function<bool()> should_stop_;
    std::thread::id poller_;
};

}  // namespace chuhe
