#include "tools/match/traffic_log.h"

#include <fmt/format.h>

#include <utility>

namespace chuhe::match {

void TrafficLog::write(std::string_view label, char mark, std::string_view text) {
    const std::scoped_lock lock{mutex_};
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start_;
    file_.write(fmt::format("{:11.6f} {} {} {}\n", time.count(), label, mark, text));
}

clients::Watcher watch(std::stop_token stop, TrafficLog* log, const std::string& label) {
    clients::Watcher watcher{.stop = std::move(stop)};
    if (log != nullptr) {
        watcher.on_traffic = [log, label](clients::Traffic traffic, std::string_view line) {
            constexpr std::string_view kMarks = "><!";
            log->write(label, kMarks[static_cast<std::size_t>(traffic)], line);
        };
    }
    return watcher;
}

}  // namespace chuhe::match
