#pragma once

#include <chrono>
#include <mutex>
#include <stop_token>
#include <string>
#include <string_view>

#include "tools/clients/connection.h"
#include "tools/jobs/output_file.h"

namespace chuhe::match {

/// The file behind --log. Each line has the seconds since the start, a label, a mark and the text:
/// '>' for what was sent, '<' for what was received, '!' for standard error and '#' for the
/// runner's own notes. Safe to use from any thread. Every failure throws InputError.
class TrafficLog {
public:
    /// `file` must outlive the log.
    explicit TrafficLog(jobs::OutputFile& file) : file_{file} {}

    void write(std::string_view label, char mark, std::string_view text);

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::mutex mutex_;
    jobs::OutputFile& file_;
};

/// A watcher that writes to `log`, unless that is null.
[[nodiscard]] clients::Watcher watch(std::stop_token stop, TrafficLog* log,
                                     const std::string& label);

}  // namespace chuhe::match
