// An estimate of what the repetition rules, the move clock and the test for material cost the
// search.
//
// A search without them would walk another tree, so the two cannot be raced. Instead, seeded lines
// are played and taken back with the search's own record and rulings, and on a bare position. The
// difference for one node is set against the time that the real search takes for one.
// Random lines seldom repeat, and so show the cost of the record. With `repeating:1`,
// they often do, which shows what a ruling costs.
#include <benchmark/benchmark.h>

#include <ranges>

#include "engine/bench.h"
#include "search/path.h"
#include "support/random.h"
#include "tools/boards/race.h"

namespace chuhe::perf {
namespace {

constexpr std::size_t kLines = 2000;
constexpr std::size_t kPlies = 16;
/// For the lines that are made to repeat: one move in this many takes back the side's last.
constexpr std::size_t kRetreatOdds = 4;

struct Step {
    Change change;
    bool gives_check = false;
};
using Steps = std::vector<Step>;

Root root_of(const Game& game) {
    return {game.position(), game.history(), game.rules()};
}

/// As in a search, a line ends where the rules score it. Those ends are added to `rulings`.
Steps random_line(const Game& game, bool retreats, Random& random, std::size_t& rulings) {
    Path path{root_of(game)};
    Steps line;
    while (line.size() < kPlies && has_legal_move(path.position())) {
        const MoveList moves = legal_moves(path.position());
        Move move = moves[random.below(moves.size())];
        if (retreats && line.size() >= 2 && random.below(kRetreatOdds) == 0) {
            const Move last = line[line.size() - 2].change.move;
            const Move back{last.to(), last.from()};
            move = is_legal(path.position(), back) ? back : move;
        }
        line.push_back({path.make(move), path.in_check()});
        if (path.score_by_rule(static_cast<int>(line.size()))) {
            ++rulings;
            break;
        }
    }
    return line;
}

std::uint64_t play_bare(const Game& game, const std::vector<Steps>& lines) {
    Position position = game.position();
    std::uint64_t nodes = 0;
    for (const Steps& line : lines) {
        for (const Step& step : line) {
            position.make(step.change.move);
            benchmark::DoNotOptimize(&position);
        }
        for (const Step& step : std::views::reverse(line)) {
            position.unmake(step.change);
            benchmark::DoNotOptimize(&position);
        }
        nodes += line.size();
    }
    return nodes;
}

std::uint64_t play_with_rules(const Game& game, const std::vector<Steps>& lines) {
    Path path{root_of(game)};
    std::uint64_t nodes = 0;
    for (const Steps& line : lines) {
        for (int ply = 1; const Step& step : line) {
            path.make(step.change.move, step.gives_check);
            const std::optional<Score> score = path.score_by_rule(ply++);
            benchmark::DoNotOptimize(&score);
        }
        for (std::size_t left = line.size(); left > 0; --left) {
            path.unmake();
            benchmark::DoNotOptimize(&path);
        }
        nodes += line.size();
    }
    return nodes;
}

void rules(benchmark::State& state) {
    const bool retreats = state.range(0) != 0;
    const std::vector<Game> games = bench_games();
    std::vector<std::vector<Steps>> lines(games.size());
    std::size_t nodes = 0;
    std::size_t rulings = 0;
    Random random{1};
    for (std::size_t game = 0; game < games.size(); ++game) {
        while (lines[game].size() < kLines) {
            nodes += lines[game]
                         .emplace_back(random_line(games[game], retreats, random, rulings))
                         .size();
        }
    }

    Engine engine;
    const std::vector<boards::Runner> runners{
        {.run =
             [&](std::size_t game) { return engine.search(games[game], {.nodes = 200'000}).nodes; },
         .prepare = [&](std::size_t) { engine.new_game(); }},
        {.run = [&](std::size_t game) { return play_bare(games[game], lines[game]); }},
        {.run = [&](std::size_t game) { return play_with_rules(games[game], lines[game]); }}};
    std::vector<boards::Speed> speeds;
    while (state.KeepRunning()) {
        speeds = boards::race(runners, games.size(), {}).speeds;
    }
    const double seconds = (1 / speeds.at(2).median) - (1 / speeds.at(1).median);
    state.counters["ns_a_node"] = seconds * 1e9;
    state.counters["share_of_search"] = seconds * speeds.at(0).median;
    state.counters["rulings_a_node"] = static_cast<double>(rulings) / static_cast<double>(nodes);
}

BENCHMARK(rules)->ArgName("repeating")->DenseRange(0, 1)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace chuhe::perf
