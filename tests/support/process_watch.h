#pragma once

#include <chrono>
#include <fstream>
#include <functional>
#include <string>
#include <thread>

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

/// A zombie that nobody has reaped yet does not count.
inline bool is_running(const std::string& process_id) {
    std::string status;
    std::getline(std::ifstream{"/proc/" + process_id + "/stat"}, status);
    return !status.empty() && status.find(") Z") == std::string::npos;
}

}  // namespace chuhe::test
