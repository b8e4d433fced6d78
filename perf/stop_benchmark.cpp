// How long the real program takes to answer `stop`, from writing it to reading the move.
//
//     stop_benchmark [THREADS]
//
// The exit status is 1 if any answer took longer than the target.
#include <fmt/format.h>

#include <algorithm>
#include <thread>

#include "engine/bench.h"
#include "perf/support/program.h"

namespace chuhe::perf {
namespace {

constexpr double kTargetMilliseconds = 10;
constexpr std::size_t kSearches = 100;

struct Script {
    std::string_view protocol;
    std::string_view set_threads;
    std::string_view set_position;
    std::string_view go;
    std::string_view stop;
    std::string_view answer;
};

/// Stops searches of every length from 0 to 99 ms, and returns whether all met the target.
bool measure(const Script& script, std::string_view threads) {
    os::ChildProcess engine{{.program = CHUHE_PROGRAM}};
    // The first search also allocates the hash table, which is not what is measured.
    ask(engine,
        fmt::format("{}\n{} {}\n{}\n{}", script.protocol, script.set_threads, threads, script.go,
                    script.stop),
        script.answer);
    std::vector<double> waits;
    for (std::size_t search = 0; search < kSearches; ++search) {
        const std::string_view fen = bench_positions()[search % bench_positions().size()];
        ask(engine, fmt::format("{} {}\n{}", script.set_position, fen, script.go), "");
        std::this_thread::sleep_for(std::chrono::milliseconds{search});
        const Clock::time_point asked = Clock::now();
        ask(engine, std::string{script.stop}, script.answer);
        waits.push_back(milliseconds_since(asked));
    }
    std::ranges::sort(waits);
    fmt::print("{:7} median {:.2f} ms, 95th percentile {:.2f} ms, worst {:.2f} ms\n",
               script.protocol, waits[kSearches / 2], waits[kSearches * 95 / 100], waits.back());
    return waits.back() <= kTargetMilliseconds;
}

bool run(const Arguments& arguments) {
    bool met = true;
    for (const Script& script :
         {Script{"uci", "setoption name Threads value", "fen", "go infinite", "stop", "bestmove"},
          Script{"ucci", "setoption threads", "fen", "go infinite", "stop", "bestmove"},
          Script{"xboard", "cores", "setboard", "st 1000\ngo", "?", "move"}}) {
        met = measure(script, arguments.empty() ? "1" : arguments[0]) && met;
    }
    return met;
}

}  // namespace
}  // namespace chuhe::perf

int main(int argc, char** argv) {
    return chuhe::perf::run_program(argc, argv, chuhe::perf::run);
}
