#include "perf/support/program.h"

#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <cstdio>
#include <exception>
#include <fstream>
#include <stdexcept>

#include "tools/boards/machine.h"

namespace chuhe::perf {

int run_program(int argc, char** argv, bool (*measure)(const Arguments&)) noexcept {
    try {
        return measure({argv + 1, argv + argc}) ? 0 : 1;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s: %s\n", argv[0], error.what());
        return dynamic_cast<const boards::WrongCount*>(&error) ? 1 : 2;
    }
}

void ask(os::ChildProcess& engine, const std::string& lines, std::string_view answer) {
    const os::Deadline deadline = os::in(std::chrono::minutes{1});
    os::ChildProcess::Line line{.status = engine.write(lines + "\n", deadline)};
    while (line.status == os::ChildProcess::Status::Done && !line.text.starts_with(answer)) {
        line = engine.read_line(deadline);
    }
    if (line.status != os::ChildProcess::Status::Done) {
        throw std::runtime_error{"no answer to " + lines};
    }
}

double megabytes_of(int process_id, std::string_view field) {
    std::ifstream status{fmt::format("/proc/{}/status", process_id)};
    for (std::string word; status >> word;) {
        if (double kilobytes = 0; word == field && status >> kilobytes) {
            return kilobytes / 1024;
        }
    }
    throw std::runtime_error{fmt::format("cannot read the memory of process {}", process_id)};
}

Cost cost_of(const os::Launch& launch) {
    const auto start = Clock::now();
    const os::ChildProcess process{launch};
    int status = 0;
    rusage usage{};
    if (wait4(process.id(), &status, 0, &usage) < 0 || status != 0) {
        throw std::runtime_error{"the program that was measured failed"};
    }
    return {milliseconds_since(start) / 1000, static_cast<double>(usage.ru_maxrss) / 1024};
}

void print_speeds(const std::vector<std::string>& names, const boards::RaceResult& result,
                  std::size_t base) {
    fmt::print("{}The median of {} rounds, and the ratio of each to {}.\n\n{:>16}{:>8}{:>9}\n",
               boards::Machine::current().text(), result.rounds, names[base], "million nodes/s",
               "range", "ratio");
    for (std::size_t index = 0; index < names.size(); ++index) {
        const boards::Speed& speed = result.speeds[index];
        fmt::print("{:>16.3f}{:>7.0f}%{:>8.3f}x  {}\n", speed.median / 1e6, 100 * speed.spread(),
                   speed.median / result.speeds[base].median, names[index]);
    }
}

}  // namespace chuhe::perf
