#include "engine/bench.h"

#include <array>

#include "search/searcher.h"

namespace chuhe {

std::span<const std::string_view> bench_positions() {
    static constexpr std::array<std::string_view, 2> kPositions{
        kStartFen,
        "r1ba1a3/4kn3/2n1b4/pNp1p1p1p/4c4/6P2/P1P2R2P/1CcC5/9/2BAKAB2 w",
    };
    return kPositions;
}

std::vector<Game> bench_games() {
    std::vector<Game> games;
    for (const std::string_view fen : bench_positions()) {
        games.push_back(Game::from_fen(fen));
    }
    return games;
}

BenchResult run_bench(Engine& engine, std::span<const Game> games, const Limits& limits,
                      const std::stop_token& stop_token) {
    BenchResult result;
    for (const Game& game : games) {
        engine.new_game();
        result.add(engine.search(game, limits, {}, stop_token));
    }
    return result;
}

BenchResult run_bench(Engine& engine, int depth, const std::stop_token& stop_token) {
    return run_bench(engine, bench_games(), {.depth = depth}, stop_token);
}

std::vector<AblationStep> run_ablation(std::span<const Game> games, int depth,
                                       const std::stop_token& stop_token) {
    Searcher searcher;
    searcher.allocate();
    SearchSettings settings{.techniques = {false, false, false, false, false, false, false}};
    std::vector<AblationStep> steps;

    const auto measure = [&](std::string_view name, Algorithm algorithm) {
        settings.algorithm = algorithm;
        BenchResult result;
        for (const Game& game : games) {
            searcher.clear();
            SearchControl control;
            control.reset(false);
            const std::stop_callback on_stop{stop_token, [&control] { control.stop(); }};
            result.add(searcher.search({game.position(), game.history(), game.rules()},
                                       {.depth = depth}, settings, control, {}));
        }
        if (!stop_token.stop_requested()) {
            steps.push_back({name, result});
        }
    };
    const auto add = [&](std::string_view name, bool Techniques::* technique) {
        settings.techniques.*technique = true;
        measure(name, Algorithm::Full);
    };

    measure("minimax", Algorithm::Minimax);
    measure("alpha-beta", Algorithm::AlphaBeta);
    measure("+ deepening, PVS, captures first", Algorithm::Full);
    add("+ transposition table", &Techniques::table);
    add("+ killer moves", &Techniques::killers);
    add("+ history", &Techniques::history);
    add("+ aspiration windows", &Techniques::aspiration);
    add("+ internal iterative deepening", &Techniques::internal_deepening);
    add("+ quiescence", &Techniques::quiescence);
    add("+ pruning, reductions, extensions", &Techniques::selectivity);
    return steps;
}

}  // namespace chuhe
