#pragma once

#include <chrono>
#include <mutex>
#include <string_view>

namespace chuhe::cli {

/// A bar with the time left, on standard error, and only if that is a terminal. Safe to update from
/// any thread and at any rate.
class ProgressBar {
public:
    ProgressBar();

    ~ProgressBar() { clear(); }

    /// `done` runs from 0 to 1. Work that was done before the first update, as after a resume, does
    /// not enter the estimate of the time left.
    void update(double done, std::string_view label);
    /// Wipes the bar, so that other output can take the line.
    void clear();
    /// Wipes the bar, and prints a message on standard error.
    void warn(std::string_view message);

    /// Callbacks for work that knows nothing of bars.
    [[nodiscard]] auto updater(const char* label) {
        return [this, label](double done) { update(done, label); };
    }
    [[nodiscard]] auto warner() {
        return [this](std::string_view message) { warn(message); };
    }

private:
    using Clock = std::chrono::steady_clock;

    bool enabled_;
    std::mutex mutex_;
    bool visible_ = false;
    double first_done_ = -1;
    Clock::time_point started_;
    Clock::time_point drawn_;
};

}  // namespace chuhe::cli
