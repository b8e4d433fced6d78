// How many mate problems are solved in a second each. Every line found is replayed and must be
// mate.
//
//     mates_benchmark FILE solve|search LEAST MOST [SAMPLE]
//
// FILE has a header and then a FEN and a bound in moves on each line, separated by tabs. Rows with
// a bound from LEAST to MOST are taken, or SAMPLE of them at even steps. Each run ends at its first
// mate.

#include <fmt/format.h>

#include <fstream>
#include <memory_resource>

#include "engine/engine.h"
#include "perf/support/program.h"
#include "support/error.h"
#include "tools/os/large_pages.h"

namespace chuhe {
namespace {

constexpr Milliseconds kTimePerProblem{1000};

std::vector<std::string> read_problems(const std::string& path, int least, int most) {
    std::ifstream file{path};
    std::string line;
    if (!std::getline(file, line)) {
        throw InputError{"cannot read " + path};
    }
    std::vector<std::string> fens;
    while (std::getline(file, line)) {
        const std::size_t tab = line.find('\t');
        if (const int bound = tab != std::string::npos ? std::stoi(line.substr(tab + 1)) : -1;
            bound >= least && bound <= most) {
            fens.push_back(line.substr(0, tab));
        }
    }
    return fens;
}

std::vector<Move> find_mate(Engine& engine, const Game& game, bool with_solver) {
    if (with_solver) {
        return solve(game, {.checks_only = true, .wants_shortest = false, .time = kTimePerProblem})
            .line;
    }
    engine.new_game();
    const Report report = engine.search(game, {.move_time = kTimePerProblem, .mate = kMaxPly});
    return report.score().moves_to_mate() > 0 ? report.lines[0].moves : std::vector<Move>{};
}

bool ends_in_mate(Game game, const std::vector<Move>& line) {
    for (const Move move : line) {
        if (game.verdict().is_over()) {
            return false;
        }
        game.play(move);
    }
    return line.size() % 2 == 1 && !has_legal_move(game.position());
}

bool run_problems(const perf::Arguments& arguments) {
    if (arguments.size() < 4) {
        throw InputError{"give FILE solve|search LEAST MOST [SAMPLE]"};
    }
    const std::vector<std::string> fens =
        read_problems(arguments[0], std::stoi(arguments[2]), std::stoi(arguments[3]));
    const std::size_t count =
        arguments.size() > 4 ? std::min(std::stoul(arguments[4]), fens.size()) : fens.size();
    Engine engine;
    int solved = 0;
    int wrong = 0;
    for (std::size_t index = 0; index < count; ++index) {
        const Game game = Game::from_fen(fens[index * fens.size() / count]);
        const std::vector<Move> line = find_mate(engine, game, arguments[1] == "solve");
        if (!line.empty() && ends_in_mate(game, line)) {
            ++solved;
        } else {
            wrong += line.empty() ? 0 : 1;
            fmt::print("{}: {}\n", line.empty() ? "unsolved" : "WRONG LINE", game.fen());
        }
    }
    fmt::print("{} of {} solved, {} wrong lines\n", solved, count, wrong);
    return wrong == 0;
}

}  // namespace
}  // namespace chuhe

int main(int argc, char** argv) {
    std::pmr::set_default_resource(chuhe::os::large_page_memory());
    return chuhe::perf::run_program(argc, argv, chuhe::run_problems);
}
