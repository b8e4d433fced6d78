#pragma once

#include <chrono>
#include <filesystem>
#include <mutex>
#include <stop_token>
#include <string>
#include <string_view>

#include "tools/clients/connection.h"
#include "tools/jobs/growing_file.h"

namespace chuhe::match {

/// The file behind --log. Each line has the seconds since the start, a label, a mark and the text:
/// '>' for what was sent, '<' for what was received, '!' for standard error and '#' for the
/// runner's own notes. Safe to use from any thread. Every failure throws InputError.
class TrafficLog {
public:
    TrafficLog(const std::filesystem::path& path, jobs::GrowingFile::Mode mode)
        : file_{path, mode} {}

    void write(std::string_view label, char mark, std::string_view text);

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::mutex mutex_;
    jobs::GrowingFile file_;
};

/// A watcher that writes to `log`, unless that is null.
[[nodiscard]] clients::Watcher watch(std::stop_token stop, TrafficLog* log,
                                     const std::string& label);

}  // namespace chuhe::match
