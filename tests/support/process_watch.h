#pragma once

#include <chrono>
#include <functional>
#include <thread>

#include "tests/support/system.h"

namespace chuhe::test {

/// Whether `condition` comes to hold, in a time that is ample even on a busy machine.
inline bool eventually(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds{60};
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) {
            return false;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds{2});
    }
    return true;
}

}  // namespace chuhe::test
