#include "tests/tools/cli/program.h"

namespace chuhe::test {
namespace {

Arguments judge(const std::string& moves) {
    return {"judge", "--fen", "3k5/9/9/9/1c7/9/9/9/9/R3K4 w", "--moves", moves};
}

const std::string kLap = "a0b0 b5a5 b0a0 a5b5 ";
const std::string kSentence =
    "Red loses because the chariot on a0 chased the unprotected cannon on b5 on every move from "
    "ply 1 to 7.";

TEST(JudgeCommand, SaysWhy) {
    EXPECT_EQ(output_of(judge(kLap + kLap)), kSentence + "\n");
}

TEST(JudgeCommand, WarnsOfLosingMoves) {
    EXPECT_EQ(output_of(judge(kLap + "a0b0 b5a5")),
              "The game is ongoing. Red is to move.\nb0a0 would lose after the reply a5b5: " +
                  kSentence + "\n");
}

TEST(JudgeCommand, GivesTheFactsAsJson) {
    const std::string text = output_of(judge(kLap + kLap) + Arguments{"--json"});
    for (const char* part :
         {R"("result":"black_wins","reason":"perpetual chase")", R"("offender":"red")",
          R"("victim":{"piece":"cannon","square":"b5"})", R"("first_ply":1,"last_ply":7)"}) {
        EXPECT_TRUE(holds_text(text, part));
    }
}

TEST(JudgeCommand, TakesAMoveLimit) {
    EXPECT_EQ(output_of(judge(kLap) + Arguments{"--move-limit", "4"}),
              "Draw: 4 plies have passed without a capture.\n");
}

}  // namespace
}  // namespace chuhe::test
