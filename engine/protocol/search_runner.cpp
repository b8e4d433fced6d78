#include "engine/protocol/search_runner.h"

namespace chuhe::protocol {

void SearchRunner::start(const Game& game, const Limits& limits, ReportCallback on_progress,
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

void SearchRunner::wait() {
    if (thread_.joinable()) {
        thread_.join();
    }
    // The answer may start a search, so nothing of this one can stay behind.
    if (const ReportCallback answer = std::exchange(answer_, nullptr)) {
        answer(std::exchange(result_, {}));
    }
}

void SearchRunner::stop() {
    control_.stop();
    wait();
}

void SearchRunner::cancel() {
    answer_ = nullptr;
    stop();
}

void SearchRunner::ponder_hit() {
    if (is_busy() && std::exchange(pondering_, false)) {
        control_.ponder_hit();
    }
}

Report SearchRunner::progress() const {
    const std::scoped_lock lock{progress_mutex_};
    return progress_;
}

}  // namespace chuhe::protocol
