// Analysis with another program.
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

TEST_F(Guest, IsReportedAndStartedAgainWhenItDies) {
    const Finished run =
        run_chuhe(annotate("1. h2e2 h9g7 2. h0g2 i9h9") + mock_engine("args=\"vice=crash at=5\""));
    EXPECT_EQ(run.ending, "exit status 0");
    EXPECT_TRUE(holds_text(run.errors, "it is started again"));
    EXPECT_EQ(nlohmann::json::parse(run.output)["games"][0]["moves"].size(), 4U);
}

TEST_F(Guest, IsRefusedIfItCannotAnalyse) {
    EXPECT_TRUE(refuses(annotate("1. h2e2") + mock_engine("args=speaks=xboard"), "UCI or UCCI"));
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
