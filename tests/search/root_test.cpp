// What the search reports, however and whenever it ends.
#include <gtest/gtest.h>

#include <stdexcept>
#include <thread>

#include "engine/bench.h"
#include "search/shared_search.h"
#include "tests/search/mating.h"

namespace chuhe::test {
namespace {

TEST(Root, NeverTakesBackAMate) {
    const Game game =
        Game::from_fen("2ba1k3/4a1R2/9/1cp2N3/1Nb6/3n2P2/4C4/3AB4/3r1p1n1/2R1KAr1c w");
    for (const char* const lines : {"1", "3"}) {
        Engine engine;
        engine.set_option("MultiPV", lines);
        Score proved = -Score::infinite();
        const auto watch = [&](const Report& report) {
            EXPECT_GE(report.score(), proved) << lines << " lines, depth " << report.depth;
            if (const int moves = report.score().moves_to_mate().value_or(0); moves > 0) {
                EXPECT_TRUE(mates_in(moves, game.position(), report.lines[0].moves));
                proved = report.score();
            }
        };
        watch(engine.search(game, {.nodes = 1'500'000}, watch));
        EXPECT_TRUE(proved.is_win()) << lines;
    }
}

TEST(Root, AStopGivesAFinishedResultOrAMarkedBound) {
    int bounds = 0;
    Engine engine;
    engine.set_option("Hash", "1");
    for (const Game& game : bench_games()) {
        std::vector<Report> whole;
        engine.new_game();
        engine.search(game, {.depth = 6}, [&](const Report& report) { whole.push_back(report); });
        // A stop near the end of an iteration that changes the best move catches the new one
        // midway.
        for (std::size_t depth = 1; depth < whole.size(); ++depth) {
            const Report& last = whole[depth - 1];
            const Report& next = whole[depth];
            EXPECT_FALSE(next.lines[0].is_lower_bound);
            if (next.best_move() == last.best_move()) {
                continue;
            }
            for (const std::uint64_t share : {2U, 4U, 8U}) {
                engine.new_game();
                const Report report = engine.search(
                    game, {.nodes = next.nodes - 1 - ((next.nodes - last.nodes) / share)});
                if (report.lines[0].is_lower_bound) {
                    ++bounds;
                    EXPECT_NE(report.best_move(),
                              whole.at(static_cast<std::size_t>(report.depth) - 1).best_move());
                }
            }
        }
    }
    EXPECT_GT(bounds, 0);
}

TEST(Root, AStopAnywhereGivesAScoreLikeThoseOfWholeIterations) {
    const Game game = Game::from_fen("4k4/4a4/9/9/9/9/9/4N4/9/3K5 w");
    Engine engine;
    engine.set_option("Hash", "1");
    std::vector<Report> whole;
    engine.search(game, {.depth = 10}, [&](const Report& report) { whole.push_back(report); });
    ASSERT_EQ(whole.size(), 10U);
    for (std::uint64_t nodes = whole[0].nodes; nodes < whole.back().nodes;
         nodes += 1 + (nodes / 20)) {
        engine.new_game();
        const Report report = engine.search(game, {.nodes = nodes});
        const Report& finished = whole.at(static_cast<std::size_t>(report.depth) - 1);
        EXPECT_LE(finished.nodes, nodes);
        // The horse wins. A node that is cut off returns a draw, and that must not get out.
        const int points = finished.score().points();
        ASSERT_GT(points, 0);
        EXPECT_NEAR(report.score().points(), points, points / 2.0) << nodes;
    }
}

TEST(Root, SeveralLinesComeFromOneIteration) {
    Engine engine;
    engine.set_option("MultiPV", "2");
    engine.set_option("Hash", "1");
    for (std::uint64_t nodes = 100; nodes <= 3000; nodes += 100) {
        engine.new_game();
        Report last;
        const Report report =
            engine.search(Game{}, {.nodes = nodes}, [&](const Report& next) { last = next; });
        for (std::size_t line = 0; line < 2; ++line) {
            EXPECT_EQ(report.lines.at(line).score, last.lines.at(line).score);
            EXPECT_EQ(report.lines.at(line).moves, last.lines.at(line).moves);
        }
    }
}

TEST(Root, FinishesDepthOneWhateverTheLimit) {
    Engine engine;
    engine.set_option("Threads", "16");
    // A capture is tried first, and only a quiet move mates.
    const Game game = Game::from_fen("4k4/R8/9/p8/9/n8/9/9/9/1R1K5 w");
    for (const Limits& limits : {Limits{.nodes = 1}, Limits{.move_time = Milliseconds{0}}}) {
        engine.new_game();
        const Report report = engine.search(game, limits);
        EXPECT_GE(report.depth, 1);
        EXPECT_EQ(report.score().moves_to_mate(), 1);
        EXPECT_TRUE(mates_in(1, game.position(), report.lines[0].moves));
    }
}

TEST(Root, ACallbackThatThrowsStopsTheHelpers) {
    Engine engine;
    engine.set_option("Threads", "3");
    const auto fail = [](const Report& /*report*/) { throw std::logic_error{"mine"}; };
    EXPECT_THROW(engine.search(Game{}, {}, fail), std::logic_error);
    EXPECT_EQ(engine.search(Game{}, {.depth = 2}).depth, 2);
}

TEST(Root, CreditsTheTimeSpentPondering) {
    const Game game;
    const Limits limits{.clock = TimeLeft{Milliseconds{440}}, .ponder = true};
    const SearchSettings settings;
    SearchControl control;
    control.reset(true);
    SharedSearch shared{{game.position(), game.history(), game.rules()}, limits, settings, control};
    std::this_thread::sleep_for(shared.time.share().value() + Milliseconds{1});
    EXPECT_GT(shared.check_in(1), 0U);
    control.ponder_hit();
    EXPECT_EQ(shared.check_in(1), 0U);
}

}  // namespace
}  // namespace chuhe::test
