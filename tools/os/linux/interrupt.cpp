#include "tools/os/interrupt.h"

#include <semaphore.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <chrono>
#include <csignal>
#include <filesystem>
#include <system_error>
#include <thread>

#include "support/text.h"

namespace chuhe::os {
namespace {

constexpr std::array kStopSignals{SIGINT, SIGTERM, SIGHUP};
/// It does nothing by default, and nothing else here uses it.
constexpr int kWakeSignal = SIGURG;

// A signal handler may post a semaphore, but not run a stop token's callbacks. A thread does that.
sem_t interrupted;
std::atomic<bool> signal_came = false;

void on_interrupt(int /*signal*/) {
    signal_came = true;
    sem_post(&interrupted);
}

/// Unlike SIG_IGN, a handler is not passed on to the programs that this one starts.
void do_nothing(int /*signal*/) {}

void handle(int signal, void (*handler)(int), int flags = SA_RESTART) {
    struct sigaction action{};
    action.sa_handler = handler;
    action.sa_flags = flags;
    sigaction(signal, &action, nullptr);
}

void handle_stop_signals(void (*handler)(int)) {
    for (const int signal : kStopSignals) {
        // Under nohup a hangup is ignored, and must stay so.
        struct sigaction now{};
        sigaction(signal, nullptr, &now);
        if (signal != SIGHUP || now.sa_handler != SIG_IGN) {
            handle(signal, handler);
        }
    }
}

/// For `time`, makes any call fail that waits for a pipe or a terminal. Those on disks go on.
void break_waits(std::chrono::milliseconds time) {
    namespace fs = std::filesystem;
    constexpr std::chrono::milliseconds kPause{50};
    handle(kWakeSignal, do_nothing, 0);
    for (; time.count() > 0; time -= kPause) {
        std::error_code error;
        for (fs::directory_iterator thread{"/proc/self/task", error};
             !error && thread != fs::end(thread); thread.increment(error)) {
            if (const auto id = parse_integer<pid_t>(thread->path().filename().string())) {
                tgkill(getpid(), *id, kWakeSignal);
            }
        }
        std::this_thread::sleep_for(kPause);
    }
}

void stop_on_interrupt(const std::stop_source& source) {
    constexpr std::chrono::milliseconds kHalfASecond{500};
    while (sem_wait(&interrupted) != 0) {
    }
    source.request_stop();
    std::this_thread::sleep_for(kHalfASecond);
    break_waits(kHalfASecond);
    // Not sooner: `timeout` sends its signal twice, and a closing terminal may too.
    handle_stop_signals(SIG_DFL);
    break_waits(std::chrono::milliseconds::max());
}

std::stop_token watch_for_interrupt() {
    const std::stop_source source;
    sem_init(&interrupted, 0, 0);
    std::thread{stop_on_interrupt, source}.detach();
    handle_stop_signals(on_interrupt);
    return source.get_token();
}

}  // namespace

std::stop_token interrupt_token() {
    static const std::stop_token token = watch_for_interrupt();
    return token;
}

bool is_interrupted() {
    return signal_came;
}

void survive_closed_pipes() {
    handle(SIGPIPE, do_nothing);
}

void survive_file_size_limit() {
    handle(SIGXFSZ, do_nothing);
}

}  // namespace chuhe::os
