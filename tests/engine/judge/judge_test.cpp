// `chuhe judge`, as a person or a script runs it.
#include <gtest/gtest.h>

#include <chrono>
#include <string>
#include <vector>

#include "tools/os/child_process.h"

namespace chuhe::test {
namespace {

/// All that the command prints, and then how it ended.
std::string judged(const std::string& moves, const std::vector<std::string>& flags = {}) {
    os::Launch launch{
        .program = CHUHE_PROGRAM,
        .arguments = {"judge", "--fen", "3k5/9/9/9/1c7/9/9/9/9/R3K4 w", "--moves", moves}};
    launch.arguments.insert(launch.arguments.end(), flags.begin(), flags.end());
    os::ChildProcess process{launch};
    const os::Deadline deadline = os::in(std::chrono::seconds{30});
    std::string text;
    for (auto line = process.read_line(deadline); line.status == os::ChildProcess::Status::Done;
         line = process.read_line(deadline)) {
        text += std::string{line.text} + "\n";
    }
    return text + process.end(deadline);
}

const std::string kLap = "a0b0 b5a5 b0a0 a5b5 ";
const std::string kSentence =
    "Red loses because the chariot on a0 chased the unprotected cannon on b5 on every move from "
    "ply 1 to 7.";

TEST(JudgeCommand, SaysWhy) {
    EXPECT_EQ(judged(kLap + kLap), kSentence + "\nexit status 0");
}

TEST(JudgeCommand, WarnsOfLosingMoves) {
    EXPECT_EQ(judged(kLap + "a0b0 b5a5"),
              "The game is ongoing. Red is to move.\nb0a0 would lose after the reply a5b5: " +
                  kSentence + "\nexit status 0");
}

TEST(JudgeCommand, GivesTheFactsAsJson) {
    const std::string json = judged(kLap + kLap, {"--json"});
    for (const char* part :
         {R"("result":"black_wins","reason":"perpetual chase")", R"("offender":"red")",
          R"("victim":{"piece":"cannon","square":"b5"})", R"("first_ply":1,"last_ply":7)"}) {
        EXPECT_NE(json.find(part), std::string::npos) << json;
    }
}

TEST(JudgeCommand, TakesAMoveLimit) {
    EXPECT_EQ(judged(kLap, {"--move-limit", "4"}),
              "Draw: 4 plies have passed without a capture.\nexit status 0");
}

TEST(JudgeCommand, RefusesAnIllegalMove) {
    const std::string text = judged("a0b1");
    EXPECT_NE(text.find("illegal move a0b1 at ply 1"), std::string::npos) << text;
    EXPECT_TRUE(text.ends_with("exit status 2")) << text;
}

}  // namespace
}  // namespace chuhe::test
