#include "engine/protocol/search_runner.h"

namespace chuhe::protocol {

void SearchRunner::start(const Game& game, const Limits& limits, ReportCallback on_progress,
                         ReportCallback answer) {
    ended_ = false;
    progress_ = {};
    engine_.start(
        game, limits,
        [this, on_progress = std::move(on_progress)](const Report& report) {
            on_progress(report);
            const std::scoped_lock lock{progress_mutex_};
            progress_ = report;
        },
        [this](const Report& report) {
            result_ = report;
            ended_ = true;
            on_end_();
        });
    answer_ = std::move(answer);
    pondering_ = limits.ponder;
    limited_ = limits.is_finite();
}

void SearchRunner::wait() {
    engine_.wait();
    // The answer may start a search, so nothing of this one can stay behind.
    if (const ReportCallback answer = std::exchange(answer_, nullptr)) {
        answer(std::exchange(result_, {}));
    }
}

void SearchRunner::stop() {
    engine_.stop();
    wait();
}

void SearchRunner::cancel() {
    answer_ = nullptr;
    stop();
}

void SearchRunner::ponder_hit() {
    if (is_busy() && std::exchange(pondering_, false)) {
        engine_.ponder_hit();
    }
}

Report SearchRunner::progress() const {
    const std::scoped_lock lock{progress_mutex_};
    return progress_;
}

}  // namespace chuhe::protocol
