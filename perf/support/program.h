// For the benchmarks that have a main() of their own.
#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

#include "tools/boards/race.h"
#include "tools/os/child_process.h"

namespace chuhe::perf {

using Arguments = std::vector<std::string>;
using Clock = std::chrono::steady_clock;

/// Returns the exit status: 1 if `measure` returns false or finds a wrong count, and 2, with a
/// message, for any other failure.
[[nodiscard]] int run_program(int argc, char** argv, bool (*measure)(const Arguments&)) noexcept;

/// Sends lines to an engine, and waits for one that starts with `answer`, if that is not empty.
void ask(os::ChildProcess& engine, const std::string& lines, std::string_view answer);

/// A running process's memory: by default the most that it has held, and with "VmRSS:" what it
/// holds.
[[nodiscard]] double megabytes_of(int process_id, std::string_view field = "VmHWM:");

[[nodiscard]] inline double milliseconds_since(Clock::time_point start) {
    return std::chrono::duration<double, std::milli>{Clock::now() - start}.count();
}

struct Cost {
    double seconds = 0;
    /// The most that it held.
    double megabytes = 0;
};

/// Runs a program that prints little to its end. Throws if it fails.
[[nodiscard]] Cost cost_of(const os::Launch& launch);

/// A table of speeds, each with its range and its ratio to `base`.
void print_speeds(const std::vector<std::string>& names, const boards::RaceResult& result,
                  std::size_t base);

}  // namespace chuhe::perf
