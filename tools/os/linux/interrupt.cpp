#include "tools/os/interrupt.h"

#include <semaphore.h>

#include <csignal>
#include <thread>

namespace chuhe::os {
namespace {

// A signal handler may post a semaphore, but not run a stop token's callbacks. A thread does that.
sem_t interrupted;

void on_interrupt(int /*signal*/) {
    sem_post(&interrupted);
}

std::stop_token watch_for_interrupt() {
    const std::stop_source source;
    sem_init(&interrupted, 0, 0);
    std::thread{[source] {
        while (sem_wait(&interrupted) != 0) {
        }
        source.request_stop();
    }}.detach();

    struct sigaction action{};
    action.sa_handler = on_interrupt;
    action.sa_flags = SA_RESTART;
    sigaction(SIGTERM, &action, nullptr);
    action.sa_flags = static_cast<int>(SA_RESTART | SA_RESETHAND);
    sigaction(SIGINT, &action, nullptr);
    return source.get_token();
}

}  // namespace

std::stop_token interrupt_token() {
    static const std::stop_token token = watch_for_interrupt();
    return token;
}

}  // namespace chuhe::os
