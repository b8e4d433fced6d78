#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <thread>
#include <utility>

#include "engine/engine.h"
#include "search/control.h"

namespace chuhe::protocol {

/// Runs an engine's searches on a thread of their own. Each answer is delivered by the thread that
/// asks for it, and so may change the protocol's state or start the next search.
class SearchRunner {
public:
    /// `on_end` is called on the search's thread, to say that wait() would no longer block.
    SearchRunner(BookOpener open_books, std::function<void()> on_end)
        : on_end_{std::move(on_end)}, engine_{open_books} {}

    ~SearchRunner() { cancel(); }

    /// Not to be used while a search is in hand.
    [[nodiscard]] Engine& engine() { return engine_; }

    /// There must be no search in hand. `on_progress` runs on the search's thread, and `answer` in
    /// a later wait() or stop().
    void start(const Game& game, const Limits& limits, ReportCallback on_progress,
               ReportCallback answer) {
        // Here a failure still reaches the caller.
        engine_.allocate();
        ended_ = false;
        progress_ = {};
        // Before the thread starts, so that no stop or ponder hit can be missed.
        control_.reset(limits.ponder);
        thread_ = std::thread{[this, game, limits, on_progress = std::move(on_progress)] {
            result_ = engine_.search_under(control_, game, limits, [&](const Report& report) {
                on_progress(report);
                const std::scoped_lock lock{progress_mutex_};
                progress_ = report;
            });
            ended_ = true;
            on_end_();
        }};
        answer_ = std::move(answer);
        pondering_ = limits.ponder;
        limited_ = limits.is_finite();
    }

    void wait() {
        if (thread_.joinable()) {
            thread_.join();
        }
        // The answer may start a search, so nothing of this one can stay behind.
        if (const ReportCallback answer = std::exchange(answer_, nullptr)) {
            answer(std::exchange(result_, {}));
        }
    }

    void stop() {
        control_.stop();
        wait();
    }

    /// Stops without an answer.
    void cancel() {
        answer_ = nullptr;
        stop();
    }

    void ponder_hit() {
        if (is_busy() && std::exchange(pondering_, false)) {
            control_.ponder_hit();
        }
    }

    /// True from start() until the answer is delivered or cancelled.
    [[nodiscard]] bool is_busy() const { return answer_ != nullptr; }
    [[nodiscard]] bool has_ended() const { return is_busy() && ended_; }
    [[nodiscard]] bool is_pondering() const { return is_busy() && pondering_; }
    /// Whether nothing but a command is sure to end the search in hand.
    [[nodiscard]] bool is_endless() const { return is_busy() && (pondering_ || !limited_); }

    /// The last report of progress in the current or latest search.
    [[nodiscard]] Report progress() const {
        const std::scoped_lock lock{progress_mutex_};
        return progress_;
    }

private:
    std::function<void()> on_end_;
    ReportCallback answer_;
    bool pondering_ = false;
    bool limited_ = false;

    std::atomic<bool> ended_ = false;
    Report result_;
    mutable std::mutex progress_mutex_;
    Report progress_;
    Engine engine_;
    SearchControl control_;
    std::thread thread_;
};

}  // namespace chuhe::protocol
