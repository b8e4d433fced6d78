#include "engine/bench.h"

#include <array>

#include "search/searcher.h"
#include "support/mapped.h"

namespace chuhe {
namespace {

struct Rung {
    std::string_view name;
    Algorithm algorithm = Algorithm::Full;
    /// Switched on for this step and all later ones.
    bool Techniques::* technique = nullptr;
};

// Quiescence comes before aspiration windows: without it, the score swings with each ply.
constexpr std::array<Rung, 11> kLadder{{
    {"minimax", Algorithm::Minimax},
    {"alpha-beta", Algorithm::AlphaBeta},
    {"+ deepening, PVS, captures first"},
    {"+ transposition table", Algorithm::Full, &Techniques::table},
    {"+ killer moves", Algorithm::Full, &Techniques::killers},
    {"+ history", Algorithm::Full, &Techniques::history},
    {"+ quiescence", Algorithm::Full, &Techniques::quiescence},
    {"+ aspiration windows", Algorithm::Full, &Techniques::aspiration},
    {"+ internal iterative deepening", Algorithm::Full, &Techniques::internal_deepening},
    {"+ pruning, reductions, extensions", Algorithm::Full, &Techniques::selectivity},
    {"+ policy", Algorithm::Full, &Techniques::policy},
}};

}  // namespace

std::vector<Game> bench_games() {
    static constexpr std::array<std::string_view, 12> kPositions{
        kStartFen,
        "r1ba1a3/4kn3/2n1b4/pNp1p1p1p/4c4/6P2/P1P2R2P/1CcC5/9/2BAKAB2 w",
        "r1bak3r/4a1n2/1cn1bc3/p1C3p1p/2p6/9/PCP1P1P1P/2N5N/4A4/R1BAK1B1R w",
        "2bak1br1/r3a4/4c1n2/2p1p3p/p5p1P/1Cn6/P3P1c2/2N1C1N2/R3A4/2BAK1B1R w",
        "2bakab2/r2n5/1c6c/p1p1p1p2/1R1N5/6Pp1/P1P1P4/2C1B4/2N1Ar3/2B1KAR2 w",
        "2b1ka3/4a4/4b1n2/p3p1p2/2p1c4/P5P1r/2PR5/4BC3/4A4/1N2KAB2 w",
        "2baka3/9/3Rb3n/p3p3p/6p2/8C/1r2P1P1P/4B4/N1r6/c1CAKA2R b",
        "2baka3/1r4c2/4b4/4n3p/3P5/7C1/p3N3P/B3B4/3RA4/4KA3 w",
        "2b1ka3/4a4/4b4/8C/7r1/p4nP2/c3c3P/N3B4/4C1R2/3AKAB2 b",
        "1c1akab2/9/1C2b4/4p3P/4n4/6B2/2p6/8C/4A4/3A1K3 w",
        "1Rbk1abC1/4a4/5c2r/4p4/9/4P4/8P/4N4/4K4/c2A1A3 b",
        "3akab2/2P6/4b4/9/8p/2p2p3/9/1r1C5/9/3AKA3 w",
    };
    return mapped(kPositions, [](std::string_view fen) { return Game::from_fen(fen); });
}

BenchResult run_bench(Engine& engine, const std::vector<Game>& games, const Limits& limits) {
    BenchResult result;
    for (const Game& game : games) {
        engine.new_game();
        result.add(engine.search(game, limits));
    }
    return result;
}

std::vector<AblationStep> run_ablation(std::span<const Game> games, int depth,
                                       std::size_t first_step, const std::stop_token& stop_token) {
    Searcher searcher;
    searcher.allocate();
    SearchSettings settings{.techniques = {false, false, false, false, false, false, false, false}};
    std::vector<AblationStep> steps;
    for (std::size_t index = 0; index < kLadder.size(); ++index) {
        const Rung& rung = kLadder[index];
        settings.algorithm = rung.algorithm;
        if (rung.technique != nullptr) {
            settings.techniques.*rung.technique = true;
        }
        if (index < first_step) {
            continue;
        }
        BenchResult result;
        for (const Game& game : games) {
            searcher.clear();
            SearchControl control;
            control.reset(false);
            const std::stop_callback on_stop{stop_token, [&control] { control.stop(); }};
            result.add(searcher.search({game.position(), game.history(), game.rules()},
                                       {.depth = depth}, settings, control, {}));
        }
        if (stop_token.stop_requested()) {
            break;
        }
        steps.push_back({rung.name, result});
    }
    return steps;
}

}  // namespace chuhe
