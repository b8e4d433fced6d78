#include "tools/cli/progress.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <string>

#include "tools/cli/console.h"
#include "tools/os/terminal.h"

namespace chuhe::cli {

ProgressBar::ProgressBar() : enabled_{os::is_terminal(os::Stream::Error)} {}

void ProgressBar::update(double done, std::string_view label) {
    if (!enabled_) {
        return;
    }
    const std::scoped_lock lock{mutex_};
    const Clock::time_point now = Clock::now();
    done = std::clamp(done, 0.0, 1.0);
    if (first_done_ < 0) {
        first_done_ = done;
        started_ = now;
    }
    if (visible_ && now - drawn_ < std::chrono::milliseconds{100}) {
        return;
    }
    std::string time_left;
    if (done > first_done_) {
        const std::chrono::duration<double> spent = now - started_;
        const auto left = static_cast<long long>(
            std::min(spent.count() * (1 - done) / (done - first_done_), 1e9));
        time_left = fmt::format(" {}:{:02}:{:02} left", left / 3600, left / 60 % 60, left % 60);
    }
    constexpr int kWidth = 16;
    // Wrapping is switched off meanwhile, so that a narrow terminal does not scroll.
    const std::string line = fmt::format("\r\x1b[?7l[{:<{}}] {:3.0f}%{} {}\x1b[K\x1b[?7h",
                                         std::string(static_cast<std::size_t>(done * kWidth), '#'),
                                         kWidth, done * 100, time_left, printable(label));
    // A terminal that has hung up is no reason to throw work away, so a failure is passed over.
    std::fputs(line.c_str(), stderr);
    visible_ = true;
    drawn_ = now;
}

void ProgressBar::clear() {
    const std::scoped_lock lock{mutex_};
    if (visible_) {
        std::fputs("\r\x1b[K", stderr);
        visible_ = false;
    }
}

void ProgressBar::warn(std::string_view message) {
    clear();
    print_warning(message);
}

}  // namespace chuhe::cli
