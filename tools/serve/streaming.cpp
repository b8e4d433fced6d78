#include "tools/serve/streaming.h"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace chuhe::web {

void run_stream(const Stream& stream, const Connection& client, std::chrono::milliseconds longest,
                const std::stop_token& shutdown) {
    using Clock = std::chrono::steady_clock;
    constexpr std::chrono::milliseconds kTick{10};
    constexpr int kTicksPerHeartbeat = 25;

    const Clock::time_point deadline = Clock::now() + longest;
    std::stop_source stop;
    std::mutex mutex;
    const SendLine send = [&](const std::string& line) {
        const std::scoped_lock lock{mutex};
        if (!client.write(line + '\n')) {
            stop.request_stop();
        }
    };

    // A deep search is silent for many seconds, and only a write is sure to show that the client
    // has left. So an empty line goes out now and then.
    const std::jthread watchman{[&](const std::stop_token& finished) {
        std::condition_variable_any alarm;
        std::unique_lock lock{mutex};
        for (int tick = 1; !finished.stop_requested() && !stop.stop_requested(); ++tick) {
            const bool present =
                tick % kTicksPerHeartbeat == 0 ? client.write("\n") : client.is_open();
            if (!present || shutdown.stop_requested() || Clock::now() >= deadline) {
                stop.request_stop();
            }
            alarm.wait_for(lock, finished, kTick, [] { return false; });
        }
    }};

    try {
        stream(send, stop.get_token());
    } catch (const std::exception& error) {
        send(error_document(error.what()));
    }
}

}  // namespace chuhe::web
