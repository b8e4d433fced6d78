// What threads and a hash table gain for `chuhe perft` from the start position.
//
//     scaling_benchmark threads [COUNT [DEPTH [ROUNDS]]]     2 threads, depth 6, 5 rounds
//     scaling_benchmark hash [MB [DEPTH [ROUNDS]]]           1024 MB, depth 7, 5 rounds
//
// Each takes turns with one thread and no hash. Every turn begins with no table, and pays for
// making one.
#include <fmt/format.h>

#include <optional>

#include "bitboard/perft.h"
#include "perf/support/program.h"
#include "tools/clients/key_values.h"
#include "tools/os/large_pages.h"
#include "tools/perft/run.h"

namespace chuhe::perf {
namespace {

bool measure(const Arguments& arguments) {
    if (arguments.empty() || arguments.size() > 4 ||
        (arguments[0] != "threads" && arguments[0] != "hash")) {
        throw InputError{"give threads [COUNT [DEPTH [ROUNDS]]] or hash [MB [DEPTH [ROUNDS]]]"};
    }
    const auto number = [&arguments](std::size_t index, int fallback, int most) {
        return index < arguments.size() ? clients::read_whole(arguments[index], 1, most) : fallback;
    };
    const bool hashed = arguments[0] == "hash";
    const int amount = hashed ? number(1, 1024, 1 << 25) : number(1, 2, 1024);
    const deep_perft::Plan plan{Position::start(), number(2, hashed ? 7 : 6, kMaxPerftDepth),
                                false};

    std::optional<std::uint64_t> agreed;
    const auto runner = [&](int threads, int megabytes) {
        return boards::Runner{[&plan, &agreed, threads, megabytes](std::size_t) {
            deep_perft::Counter counter{{.hash_megabytes = static_cast<std::size_t>(megabytes)}};
            const std::uint64_t nodes = run(plan, counter, {.threads = threads}).tally.nodes;
            if (agreed.value_or(nodes) != nodes) {
                throw boards::WrongCount{
                    fmt::format("the counts {} and {} differ", *agreed, nodes)};
            }
            agreed = nodes;
            return nodes;
        }};
    };
    const std::vector runners{runner(1, 0), hashed ? runner(1, amount) : runner(amount, 0)};
    const boards::RaceResult result = boards::race(runners, 1, {.rounds = number(3, 5, 1000)});
    fmt::print("Depth {} from the start position: {} nodes.\n", plan.depth(), *agreed);
    print_speeds(
        {"1 thread, no hash", fmt::format("{} {}", amount, hashed ? "MB of hash" : "threads")},
        result, 0);
    return true;
}

}  // namespace
}  // namespace chuhe::perf

int main(int argc, char** argv) {
    // The tables get the same kind of memory as the program's own.
    std::pmr::set_default_resource(chuhe::os::large_page_memory());
    return chuhe::perf::run_program(argc, argv, chuhe::perf::measure);
}
