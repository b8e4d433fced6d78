#include <gtest/gtest.h>

#include "records/books/open.h"
#include "records/review/annotation.h"
#include "records/review/chart.h"
#include "records/writer.h"
#include "tests/records/trees.h"

namespace chuhe {
namespace {

using test::read_games;

/// Red could take a chariot for nothing, and puts its own where it is taken instead.
GameTree game_with_a_blunder() {
    return read_games(
        "[Red \"<a&b>\"]\n[FEN \"3k5/9/9/r7R/9/9/9/9/9/4K4 w\"]\n{mine} 1. i6b6 {oops} a6b6")[0];
}

TEST(Review, JudgesByLostChancesNotByPoints) {
    const auto judged = [](int best, int played) {
        return judge_loss(winning_chance(Score{best}) - winning_chance(Score{played}));
    };
    EXPECT_EQ(judged(0, -20), Judgement::Good);
    EXPECT_EQ(judged(0, -70), Judgement::Inaccuracy);
    EXPECT_EQ(judged(0, -140), Judgement::Mistake);
    EXPECT_EQ(judged(0, -300), Judgement::Blunder);
    EXPECT_EQ(judged(1500, 1200), Judgement::Good);
}

TEST(Review, AMateCountsInAGameThatWasAllButDecided) {
    EXPECT_EQ(judge_scores(Score::mate_in(1), Score::mate_in(3)), Judgement::Inaccuracy);
    EXPECT_EQ(judge_scores(Score::mate_in(3), Score{1500}), Judgement::Mistake);
    EXPECT_EQ(judge_scores(Score::mate_in(3), Score{0}), Judgement::Blunder);
    EXPECT_EQ(judge_scores(Score::mate_in(15), Score::mate_in(17)), Judgement::Good);
    EXPECT_EQ(judge_scores(Score{-419}, Score::mated_in(4)), Judgement::Blunder);
    EXPECT_EQ(judge_scores(Score{-1500}, Score::mated_in(4)), Judgement::Inaccuracy);
    EXPECT_EQ(judge_scores(Score{-1500}, Score::mated_in(16)), Judgement::Good);
    EXPECT_EQ(judge_scores(Score::mated_in(6), Score::mated_in(2)), Judgement::Good);
}

TEST(Review, AccuracyFallsWithTheChancesLost) {
    EXPECT_EQ(SideSummary{}.accuracy(), 1);
    EXPECT_NEAR(SideSummary{.mean_loss = 0.14}.accuracy(), 0.25, 1e-9);
}

TEST(Review, AnUnfinishedReviewIsNotMixedWithAnEarlierOne) {
    GameTree game = read_games(
        "1. h2e2 h9g7?? {mine [Chuhe: +900, blunder (??"
        ")]} 2. h0g2!! {[Chuhe: 0, blunder]}")[0];
    annotate(game, {.moves = {{.move = game.game().moves()[0]}}});
    EXPECT_EQ(game.notes(game.main_line()[1]), Notes{.comment = "mine"});
    EXPECT_EQ(game.notes(game.main_line()[2]), Notes{.marks = {Mark::Brilliant}});
}

TEST(Review, FindsABlunderAndKeepsThePlayersWords) {
    GameTree game = game_with_a_blunder();
    Engine engine;
    const Review review = review_game(engine, *built_in_book(), game.game(), {.depth = 3});
    ASSERT_TRUE(review.complete);
    EXPECT_EQ(review.moves[0].judgement, Judgement::Blunder);
    EXPECT_EQ(review.moves[1].judgement, Judgement::Best);
    EXPECT_LT(review.moves[1].score_for_red(), Score{-200});
    EXPECT_EQ(review.summary(Colour::Red).blunders, 1);
    EXPECT_EQ(review.summary(Colour::Black).blunders, 0);

    annotate(game, review);
    const GameTree::Node first = game.main_line()[0];
    EXPECT_EQ(game.notes(first).marks, std::vector{Mark::Blunder});
    EXPECT_TRUE(game.notes(first).comment.starts_with("oops [Chuhe: "));
    EXPECT_TRUE(game.notes(GameTree::kRoot).comment.starts_with("mine [Chuhe: "));
    EXPECT_EQ(game.move(game.alternative(first).value()), review.moves[0].best.moves[0]);

    const std::string once = to_pgn(game);
    annotate(game, review);
    EXPECT_EQ(to_pgn(game), once);

    Chart chart;
    chart.add(game, review);
    EXPECT_NE(chart.svg().find("&#60;a&#38;b&#62;"), std::string::npos);
    EXPECT_NE(chart.svg().find("r='7' fill='#111'><title>1. i6b6"), std::string::npos);
}

TEST(Review, AFaultThatADeeperSearchDeniesIsNone) {
    /// Sees why the move played is good only beyond three plies.
    struct ShortSighted : Analyst {
        void new_game() override {}
        void set_option(std::string_view /*name*/, std::string_view /*value*/) override {}
        Report search(const Game& /*game*/, const Limits& limits,
                      const ReportCallback& /*on_progress*/,
                      const std::stop_token& /*stop_token*/) override {
            Report report;
            report.depth = limits.depth.value_or(0);
            report.lines = {{Score{}, {Move{Square{7, 2}, Square{4, 2}}}}};
            if (!limits.only_moves.empty()) {
                report.lines = {{Score{report.depth > 3 ? -5 : -500}, {limits.only_moves[0]}}};
            }
            return report;
        }
    } analyst;
    Game game;
    game.play("e0e1");
    const Review review = review_game(analyst, *built_in_book(), game, {.depth = 3});
    EXPECT_EQ(review.moves.at(0).judgement, Judgement::Good);
}

TEST(Review, SeesRepetitionsAllThroughALongGame) {
    // Only the repetition saves Red, who is two chariots behind.
    Game game = Game::from_fen("r2k4r/9/9/9/9/9/9/9/9/4K4 w");
    while (game.moves().size() < 700) {
        game.play("e0e1 a9a8 e1e0 a8a9");
    }
    Engine engine;
    const Review review = review_game(engine, *built_in_book(), game, {.depth = 1});
    ASSERT_EQ(review.moves.size(), game.moves().size());
    EXPECT_LT(review.moves[0].score, Score{-200});
    for (std::size_t ply = 8; ply < review.moves.size(); ++ply) {
        ASSERT_EQ(review.moves[ply].score, Score::draw()) << ply;
    }
}

TEST(Review, SaysThatAMatingMoveHasWon) {
    GameTree game = read_games("[FEN \"3k5/9/R8/9/9/9/9/9/9/4K4 w\"]\na7d7")[0];
    Engine engine;
    annotate(game, review_game(engine, *built_in_book(), game.game(), {.depth = 3}));
    EXPECT_EQ(game.notes(game.main_line()[0]).comment, "[Chuhe: Red has won]");
}

TEST(Review, AStopKeepsTheFinishedMoves) {
    Engine engine;
    std::stop_source stop;
    const auto stop_at_once = [&stop](const MoveReview&, std::size_t, std::size_t) {
        stop.request_stop();
    };
    const Review review = review_game(engine, *built_in_book(), game_with_a_blunder().game(),
                                      {.depth = 2}, stop_at_once, stop.get_token());
    EXPECT_FALSE(review.complete);
    EXPECT_EQ(review.moves.size(), 1U);
}

}  // namespace
}  // namespace chuhe
