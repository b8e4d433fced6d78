// The cost of generating tablebases, and what having them costs a middlegame search.
//
//     tablebase_benchmark [SET THREADS]
//
// It makes KRKAABB with its smaller tables on one thread, and then SET if that is given. The exit
// status is 1 if a target is missed.
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <random>

#include "engine/bench.h"
#include "perf/support/program.h"
#include "search/tablebase/tablebases.h"

namespace chuhe::perf {
namespace {

namespace fs = std::filesystem;

Cost generate(const std::string& set, const std::string& threads, const fs::path& folder) {
    const Cost cost = cost_of(
        {CHUHE_PROGRAM, {"tablebase", "generate", set, "--threads", threads, "--out", folder}});
    std::uintmax_t bytes = 0;
    for (const fs::path& file : tablebase::files_in(folder)) {
        bytes += fs::file_size(file);
    }
    fmt::print("{} on {} threads: {:.2f} s, {:.0f} MB of memory, {:.1f} MB of disk\n", set, threads,
               cost.seconds, cost.megabytes, static_cast<double>(bytes) / (1 << 20));
    return cost;
}

/// The median, over many short searches in turns, of the time with tables over the time without.
double cost_of_probing(const fs::path& folder) {
    Engine engine;
    const auto tables = std::make_shared<const tablebase::Tablebases>(
        std::vector{folder}, [](const std::string& fault) { fmt::print("{}\n", fault); });
    const auto seconds = [&](const Game& game, bool with_tables) {
        engine.use_tablebases(with_tables ? tables : nullptr);
        engine.new_game();
        return std::chrono::duration<double>{engine.search(game, {.nodes = 50'000}).elapsed}
            .count();
    };
    std::vector<double> ratios;
    for (int round = 0; round < 20; ++round) {
        for (const Game& game : bench_games()) {
            if (game.position().occupied().count() >= 16) {
                const bool tables_first = round % 2 == 0;
                const double first = seconds(game, tables_first);
                const double second = seconds(game, !tables_first);
                ratios.push_back(tables_first ? first / second : second / first);
            }
        }
    }
    std::ranges::sort(ratios);
    return ratios.at(ratios.size() / 2);
}

bool run(const Arguments& arguments) {
    const fs::path folder =
        fs::temp_directory_path() / fmt::format("chuhe-tables-{}", std::random_device{}());
    const Cost chariot = generate("KRKAABB", "1", folder);
    if (!arguments.empty()) {
        generate(arguments[0], arguments.size() > 1 ? arguments[1] : "1", folder);
    }
    const double probing = cost_of_probing(folder);
    fmt::print("A middlegame search takes {:.3f} times as long with tables\n", probing);
    fs::remove_all(folder);
    return chariot.seconds < 2 && probing < 1.02;
}

}  // namespace
}  // namespace chuhe::perf

int main(int argc, char** argv) {
    return chuhe::perf::run_program(argc, argv, chuhe::perf::run);
}
