// How soon the real program is ready, and how much memory its perft takes.
//
//     startup_benchmark [PROGRAM]
//
// PROGRAM is another build of Chuhe, such as an installed one. The exit status is 1 if a target is
// missed.
#include <fmt/format.h>

#include <thread>

#include "perf/support/program.h"

namespace chuhe::perf {
namespace {

constexpr double kStartTargetMilliseconds = 20;
constexpr double kPerftTargetMegabytes = 20;
constexpr int kStarts = 51;

/// From before the process exists to its answer.
bool starts_soon(const std::string& program, const std::string& lines, std::string_view answer) {
    std::vector<double> times;
    for (int turn = 0; turn < kStarts; ++turn) {
        const auto start = Clock::now();
        os::ChildProcess engine{{.program = program}};
        ask(engine, lines, answer);
        times.push_back(milliseconds_since(start));
    }
    const auto [median, least, most] = boards::Speed::of(times);
    fmt::print("start to {:<9} median {:.2f} ms, from {:.2f} to {:.2f} (target: under {})\n",
               answer, median, least, most, kStartTargetMilliseconds);
    return median < kStartTargetMilliseconds;
}

bool perft_is_small(const std::string& program) {
    // The count is too deep to end, so the process is still there to be measured.
    const os::ChildProcess perft{{.program = program, .arguments = {"perft", "9"}}};
    std::this_thread::sleep_for(std::chrono::seconds{3});
    const double megabytes = megabytes_of(perft.id());
    fmt::print("3 s of perft 9: at most {:.1f} MB (target: under {})\n", megabytes,
               kPerftTargetMegabytes);
    return megabytes < kPerftTargetMegabytes;
}

bool measure(const Arguments& arguments) {
    const std::string program = arguments.empty() ? CHUHE_PROGRAM : arguments[0];
    const bool greets = starts_soon(program, "uci", "uciok");
    const bool moves = starts_soon(program, "uci\nisready\ngo depth 1", "bestmove");
    return perft_is_small(program) && greets && moves;
}

}  // namespace
}  // namespace chuhe::perf

int main(int argc, char** argv) {
    return chuhe::perf::run_program(argc, argv, chuhe::perf::measure);
}
