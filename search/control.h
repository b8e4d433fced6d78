#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>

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
        clock_started_ = started_;
    }

    void stop() {
        const std::scoped_lock lock{mutex_};
        stopped_ = true;
        changed_.notify_all();
    }

    void ponder_hit() {
        const std::scoped_lock lock{mutex_};
        if (pondering_) {
            clock_started_ = Clock::now();
            pondering_ = false;
            changed_.notify_all();
        }
    }

    [[nodiscard]] bool is_stopped() const { return stopped_.load(std::memory_order_relaxed); }
    [[nodiscard]] bool is_pondering() const { return pondering_; }

    [[nodiscard]] std::chrono::microseconds elapsed() const { return since(started_); }
    /// Whether the engine's own clock has run for `time`. It stands still while pondering.
    [[nodiscard]] bool has_used(std::chrono::microseconds time) const {
        return !pondering_ && since(clock_started_) >= time;
    }

    /// Holds back the answer of a search that has finished early, as the protocols demand.
    void wait_for_release(bool infinite) {
        std::unique_lock lock{mutex_};
        changed_.wait(lock, [&] { return stopped_ || !(infinite || pondering_); });
    }

private:
    static std::chrono::microseconds since(Clock::time_point start) {
        return std::chrono::duration_cast<std::chrono::microseconds>(Clock::now() - start);
    }

    std::mutex mutex_;
    std::condition_variable changed_;
    std::atomic<bool> stopped_ = false;
    std::atomic<bool> pondering_ = false;
    Clock::time_point started_;
    std::atomic<Clock::time_point> clock_started_;
};

}  // namespace chuhe
