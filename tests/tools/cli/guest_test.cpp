// Analysis with another program.
#include "eval/score.h"
#include "tests/tools/match/mock_matches.h"

namespace chuhe::test {
namespace {

class Guest : public testing::Test {
protected:
    ScratchFolder folder;

    Arguments annotate(std::string_view game) {
        folder.write("game.pgn", game);
        return {"annotate", folder / "game.pgn", "--depth", "4", "--json"};
    }
};

TEST_F(Guest, GivesItsOwnScoresInEachDialect) {
    for (const char* dialect : {"speaks=uci", "speaks=uci rank=1 letters=HE"}) {
        const auto review = nlohmann::json::parse(
            output_of(annotate("1. h2e2 h9g7") +
                      mock_engine("args=\"score=77 " + std::string{dialect} + '"')))["games"][0];
        EXPECT_EQ(review["moves"][0]["best_score"], 77) << dialect;
        EXPECT_EQ(review["moves"][1]["best_score"], 77) << dialect;
    }
}

TEST_F(Guest, IsBroughtToOurScale) {
    const auto score_of = [this](const std::string& arguments) {
        const Arguments a_horse_up = annotate(
            "[FEN \"r1bakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w\"]\n1. h2e2");
        return nlohmann::json::parse(
                   output_of(a_horse_up + mock_engine("args='" + arguments +
                                                      "'")))["games"][0]["moves"][0]["best_score"]
            .get<int>();
    };
    const int plain = score_of("scale=1");
    EXPECT_GT(plain, 100);
    EXPECT_NEAR(score_of("scale=7"), plain, 1);
    // Three quarters of the point are odds of 3 to 1, which is 200 ln 3.
    EXPECT_NEAR(score_of("score=9 wdl=500,500,0"), 220, 1);
}

TEST_F(Guest, MatesOnlyWhereItsLineDoes) {
    // Red chases the cannon for ever, and loses when it steps back once more.
    const Arguments chase = annotate(
        "[FEN \"3k5/9/9/9/1c7/9/9/9/9/R3K4 w - - 0 1\"]\n"
        "1. a0b0 b5a5 2. b0a0 a5b5 3. a0b0 b5a5 4. b0a0 a5b5");
    const auto moves = nlohmann::json::parse(
        output_of(chase + mock_engine("args='mate=1 pv=a5b5'")))["games"][0]["moves"];
    EXPECT_EQ(moves[7]["best_score"], Score::win_by_rule_in(1).points());
    for (const auto& move : moves) {
        EXPECT_TRUE(move["mate"].is_null() && move["best_mate"].is_null()) << move;
    }
    // The same from an engine that takes the last move for a draw.
    const auto unaware = nlohmann::json::parse(output_of(chase + mock_engine("args=pv=a5b5")));
    EXPECT_EQ(unaware["games"][0]["moves"][7]["score"], Score::win_by_rule_in(1).points());
}

TEST_F(Guest, IsSentNoClockPastTheMoveLimit) {
    const Finished run =
        run_chuhe(annotate("[FEN \"3k5/9/9/9/1c7/9/9/9/9/R3K4 w - - 124 90\"]\n90. a0a1 b5b6") +
                  mock_engine(""));
    EXPECT_EQ(run.ending, "exit status 0") << run.errors;
}

TEST_F(Guest, IsReportedAndStartedAgainWhenItDies) {
    const Finished run =
        run_chuhe(annotate("1. h2e2 h9g7 2. h0g2 i9h9 3. i0h0 g6g5 4. h0h6 b9c7 5. b0c2 c6c5") +
                  mock_engine("args=\"vice=crash at=13\""));
    EXPECT_EQ(run.ending, "exit status 0");
    EXPECT_TRUE(holds_text(run.errors, "it is started again"));
    EXPECT_EQ(nlohmann::json::parse(run.output)["games"][0]["moves"].size(), 10U);
}

TEST_F(Guest, IsRefusedIfItCannotAnalyse) {
    EXPECT_TRUE(refuses(annotate("1. h2e2") + mock_engine("args=speaks=xboard"), "UCI or UCCI"));
    EXPECT_TRUE(refuses(annotate("1. h2e2") + mock_engine("depth=20"), "depth= is for a match"));
}

TEST_F(Guest, FindsABlunderAndAMateInBothProtocols) {
    for (const std::string protocol : {"uci", "ucci"}) {
        const auto moves = nlohmann::json::parse(
            output_of(annotate("[FEN \"3k5/9/9/r7R/9/9/9/9/9/4K4 w\"]\n1. i6b6 a6b6") +
                      Arguments{"--engine", "cmd=\"" CHUHE_PROGRAM "\" proto=" +
                                                protocol}))["games"][0]["moves"];
        EXPECT_EQ(moves[0]["verdict"], "blunder") << protocol;
        EXPECT_EQ(moves[0]["bestmove"], "i6a6") << protocol;
        EXPECT_GT(moves[0]["best_mate"], 0) << protocol;
        EXPECT_EQ(moves[1]["verdict"], "best") << protocol;
    }
}

}  // namespace
}  // namespace chuhe::test
