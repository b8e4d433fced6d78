#include <gtest/gtest.h>

#include <set>

#include "engine/bench.h"
#include "tests/search/mating.h"
#include "tests/support/positions.h"
#include "tests/support/shared_data.h"

namespace chuhe::test {
namespace {

TEST(AlphaBeta, EqualsMinimaxFromFewerNodes) {
    Engine minimax;
    Engine alphabeta;
    minimax.set_option("Algorithm", "minimax");
    alphabeta.set_option("Algorithm", "alphabeta");
    std::uint64_t all = 0;
    std::uint64_t fewer = 0;
    for (const Position& position : random_positions(1, 30)) {
        const Report wide = minimax.search(Game{position}, {.depth = 3});
        const Report cut = alphabeta.search(Game{position}, {.depth = 3});
        EXPECT_EQ(cut.score(), wide.score());
        EXPECT_LE(cut.nodes, wide.nodes);
        all += wide.nodes;
        fewer += cut.nodes;
    }
    EXPECT_LT(2 * fewer, all);
}

TEST(Search, AMateHasALegalLineAndIsNeverTooShort) {
    Engine engine;
    int mates = 0;
    for (const Position& position : random_positions(2, 200)) {
        const Report report = engine.search(Game{position}, {.depth = 6});
        const int moves = report.score().moves_to_mate().value_or(0);
        if (moves > 0) {
            ++mates;
            EXPECT_TRUE(mates_in(moves, position, report.lines[0].moves)) << to_fen(position);
        }
        if (moves > 0 && moves <= 2) {
            EXPECT_LE(shortest_mate(Game{position}, moves).value_or(99), moves);
        }
    }
    EXPECT_GT(mates, 10);
}

TEST(Search, KeepsMateDistancesThroughTheTable) {
    Game game = Game::from_fen("4k4/9/9/9/9/9/9/9/R8/1R1K5 w");
    Engine engine;
    const int moves = shortest_mate(game, 3).value();
    for (int left = moves; left > 0; --left) {
        const Report ours = engine.search(game, {.depth = 10});
        ASSERT_EQ(ours.score().moves_to_mate(), left);
        game.play(ours.best_move());
        if (left > 1) {
            const Report theirs = engine.search(game, {.depth = 10});
            ASSERT_EQ(theirs.score().moves_to_mate(), 1 - left);
            game.play(theirs.best_move());
        }
    }
    EXPECT_EQ(game.verdict().result, Result::RedWins);
}

TEST(Search, TriesQuietChecksHoweverFarBehindItIs) {
    // A chariot is given up, and a soldier's quiet move mates.
    const Game game = Game::from_fen("2bP1a2R/c4k3/b8/5N3/9/5p3/9/2p6/1rr1A4/3K1C3 w");
    for (const char* const evaluation : {"nnue", "psqt"}) {
        Engine engine;
        engine.set_option("Eval", evaluation);
        EXPECT_EQ(engine.search(game, {.nodes = 200'000, .mate = 3}).score().moves_to_mate(), 3);
    }
}

TEST(Search, FindsALongRunOfChecksAndPlaysItOut) {
    Game game = Game::from_fen("9/9/3abkc2/3P2P2/3PpNb2/3r2p2/3Nppc2/9/2prnKnR1/9 w");
    Engine attacker;
    Engine defender;
    const Report report = attacker.search(game, {.nodes = 3'000'000, .mate = 60});
    ASSERT_TRUE(mates_in(report.score().moves_to_mate().value_or(0), game.position(),
                         report.lines[0].moves));
    while (!game.verdict().is_over()) {
        const bool attacks = game.position().side_to_move() == Colour::Red;
        game.play((attacks ? attacker : defender).search(game, {.depth = 4}).best_move());
    }
    EXPECT_EQ(game.verdict().result, Result::RedWins);
}

TEST(Search, FindsThePublishedShortMates) {
    SKIP_WITHOUT_SHARED("mates.tsv");
    Engine engine;
    int seen = 0;
    for (const auto& row : shared_rows("mates.tsv")) {
        if (row[1] == "3" && ++seen % 20 == 0) {
            const Game game = Game::from_fen(row[0]);
            EXPECT_TRUE(engine.search(game, {.nodes = 1'000'000, .mate = 60}).score().is_win())
                << row[0];
        }
    }
    EXPECT_GT(seen, 100);
}

TEST(Search, AvoidsLosingByPerpetualCheck) {
    Game game = Game::from_fen("3k5/9/9/9/9/9/9/9/9/4K2R1 w");
    game.play("h0h9 d9d8 h9h8 d8d9 h8h9 d9d8 h9h8 d8d9");
    Engine engine;
    const Score checking =
        engine.search(game, {.depth = 4, .only_moves = {move_of("h8h9")}}).score();
    EXPECT_TRUE(checking.is_loss() && !checking.is_mate());
    EXPECT_TRUE(engine.search(game, {.depth = 6}).score().is_win());
}

TEST(Search, ClaimsAWinByTheRulesButCallsItNoMate) {
    Game game = Game::from_fen("3k5/7R1/9/9/9/9/9/9/9/4K4 w");
    game.play("h8h9 d9d8 h9h8 d8d9 h8h9 d9d8 h9h8");
    const Report report = Engine{}.search(game, {.depth = 6});
    EXPECT_EQ(report.best_move(), move_of("d8d9"));
    EXPECT_TRUE(report.score().is_win() && !report.score().is_mate());
}

TEST(Search, SeesALossThroughTheReplyAtAnyDepth) {
    Game game = Game::from_fen("3k5/9/9/9/1c7/9/9/9/9/R3K4 w");
    game.play("a0b0 b5a5 b0a0 a5b5 a0b0 b5a5");
    for (int depth = 1; depth <= 4; ++depth) {
        EXPECT_TRUE(Engine{}
                        .search(game, {.depth = depth, .only_moves = {move_of("b0a0")}})
                        .score()
                        .is_loss());
        EXPECT_NE(Engine{}.search(game, {.depth = depth}).best_move(), move_of("b0a0"));
    }
}

TEST(Search, FinishesAnIterationEvenWhenStoppedAtOnce) {
    std::stop_source source;
    source.request_stop();
    const Report report = Engine{}.search(Game{}, {}, {}, source.get_token());
    EXPECT_GE(report.depth, 1);
    EXPECT_LE(report.nodes, 1024U);
}

TEST(Search, SeesTheMoveLimit) {
    // Red may offer a chariot to reset the clock, but Black need not take it.
    const Game game = Game::from_fen("2bakab2/9/9/9/9/9/9/9/RR7/3K5 w - - 118 90");
    for (int depth = 2; depth <= 8; ++depth) {
        EXPECT_EQ(Engine{}.search(game, {.depth = depth}).score(), Score::draw()) << depth;
    }
}

TEST(Search, TellsTextbookDrawsFromWinsWithoutTables) {
    const auto points_of = [](const char* fen) {
        return Engine{}.search(Game::from_fen(fen), {.nodes = 100'000}).score().points();
    };
    // A chariot against the set full guard, and a bare cannon.
    EXPECT_NEAR(points_of("2b1ka3/4a4/4b4/9/9/4R4/9/9/9/4K4 w"), 0, 60);
    EXPECT_EQ(points_of("4k4/9/9/9/9/4C4/9/9/9/3K5 w"), 0);
    // A horse against one advisor, and a cannon and advisor against two.
    EXPECT_GT(points_of("3ak4/9/9/9/9/4N4/9/9/9/4K4 w"), 400);
    EXPECT_GT(points_of("3k5/4a4/3a5/9/9/9/9/3A1K3/9/3C5 w"), 400);
}

TEST(Search, IsRepeatableOnOneThreadAndKeepsToItsNodes) {
    Engine engine;
    const Report first = engine.search(Game{}, {.nodes = 20'000});
    engine.new_game();
    const Report second = engine.search(Game{}, {.nodes = 20'000});
    EXPECT_EQ(first.nodes, 20'000U);
    EXPECT_EQ(second.lines[0].moves, first.lines[0].moves);
    EXPECT_EQ(second.score(), first.score());
}

TEST(Search, GivesSeveralLinesBestFirst) {
    Engine engine;
    engine.set_option("MultiPV", "5");
    const Report report = engine.search(Game{}, {.depth = 5});
    std::set<std::string> moves;
    for (const Variation& line : report.lines) {
        moves.insert(line.moves[0].text());
    }
    EXPECT_EQ(moves.size(), 5U);
    EXPECT_TRUE(std::ranges::is_sorted(report.lines, std::greater{},
                                       [](const Variation& line) { return line.score.points(); }));
}

TEST(Threads, SharingATinyTableGiveLegalLines) {
    Engine engine;
    engine.set_option("Threads", "4");
    engine.set_option("Hash", "1");
    for (const Position& position : random_positions(3, 12)) {
        Game game{position};
        for (const Variation& line : engine.search(game, {.nodes = 30'000}).lines) {
            for (const Move move : line.moves) {
                ASSERT_TRUE(is_legal(game.position(), move));
                game.play(move);
            }
        }
    }
}

TEST(Skill, AHigherLevelBeatsAMuchLowerOne) {
    for (const Colour strong_side : kColours) {
        Engine weak;
        Engine strong;
        weak.set_option("Skill Level", "0");
        strong.set_option("Skill Level", "10");
        Game game;
        while (!game.verdict().is_over()) {
            Engine& mover = game.position().side_to_move() == strong_side ? strong : weak;
            game.play(mover.search(game, {}).best_move());
        }
        EXPECT_EQ(game.verdict().result, win_for(strong_side));
    }
}

TEST(Ablation, PruningAndOrderingSaveNodes) {
    const std::vector<Game> games{Game{}};
    const std::vector<AblationStep> steps = run_ablation(games, 3);
    ASSERT_GE(steps.size(), 8U);
    EXPECT_GE(steps[0].result.nodes, 79'666U);
    EXPECT_LT(steps[1].result.nodes, steps[0].result.nodes / 2);
    EXPECT_LT(steps.back().result.nodes, steps[1].result.nodes);
}

TEST(Ablation, EverySwitchChangesTheSearch) {
    const std::vector<Game> games{bench_games()[1]};
    const std::vector<AblationStep> steps = run_ablation(games, 5, kFirstDeepStep);
    ASSERT_EQ(steps.size(), 5U);
    for (std::size_t step = 1; step < steps.size(); ++step) {
        EXPECT_NE(steps[step].result.nodes, steps[step - 1].result.nodes) << steps[step].name;
    }
}

}  // namespace
}  // namespace chuhe::test
