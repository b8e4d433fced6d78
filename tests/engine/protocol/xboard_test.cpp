#include <gtest/gtest.h>

#include <string>

#include "engine/protocol/xboard_clock.h"
#include "support/error.h"
#include "tests/engine/protocol/local_session.h"

namespace chuhe::test {
namespace {

class Xboard : public testing::Test {
protected:
    std::string move_after(const std::string& lines) {
        return word_after(gui_.ask(lines, "move "), "move");
    }

    LocalSession gui_;
    Lines features_ = gui_.exchange("xboard\nprotover 2\nnew\nsd 2", "feature done=1");
};

TEST_F(Xboard, AnnouncesItsFeaturesAndTakesOptions) {
    for (const char* feature : {"variants=\"xiangqi\"", "setboard=1", "sigint=0", "ping=1",
                                "option=\"MultiPV -spin 1 1 ", "minimax /// alphabeta /// *full"}) {
        EXPECT_EQ(count_holding(features_, feature), 1) << feature;
    }
    EXPECT_EQ(gui_.said_to("accepted ping\nvariant xiangqi\nmemory 2\ncores 2\noption Clear Hash\n"
                           "option Skill Level=3\nrandom\ncomputer"),
              Lines{});
}

TEST_F(Xboard, KeepsTheGame) {
    std::string moves = "h2e2 ";
    moves += move_after("usermove h2e2");
    const std::string second = move_after("a0a1");
    EXPECT_TRUE(is_legal_after(moves + " a0a1", second));
    EXPECT_TRUE(is_legal_after(moves + " a0a1 " + second, move_after("go")));
}

TEST_F(Xboard, OnlyRecordsInForceMode) {
    EXPECT_EQ(gui_.exchange("force\nusermove h2e2\nusermove h9g7\nping 1", "pong"),
              Lines{"pong 1"});
    EXPECT_TRUE(is_legal_after("h2e2 h9g7 h0g2", move_after("playother\nforce\nh0g2\ngo")));
}

TEST_F(Xboard, TakesMovesBack) {
    move_after("usermove h2e2");
    EXPECT_TRUE(is_legal_after("h2e2", move_after("remove\nusermove h2e2")));
    EXPECT_EQ(gui_.said_to("force\nundo\nremove"),
              Lines{"Error (there are too few moves to take back): remove"});
    EXPECT_EQ(gui_.said_to("undo\nusermove h2e2"), Lines{});
}

TEST_F(Xboard, AnswersPingAfterItsMove) {
    const Lines lines = gui_.exchange("post\nsd 5\ngo\nping 7", "pong 7");
    ASSERT_GE(lines.size(), 3U);
    const std::string& thought = lines[lines.size() - 3];
    EXPECT_TRUE(thought.starts_with("5 ")) << thought;
    EXPECT_EQ("move " + std::string{split_words(thought).at(4)}, lines[lines.size() - 2]);
}

TEST_F(Xboard, MovesNowOrNotAtAll) {
    EXPECT_EQ(count_holding(gui_.said_to("new\nst 1000\ngo\n?"), "move "), 1);
    EXPECT_EQ(gui_.said_to("go\nping 1\nforce\n?\nping 2"), (Lines{"pong 1", "pong 2"}));
}

TEST_F(Xboard, PondersWithoutMoving) {
    const std::string first = move_after("hard\npost\nsd 4\nusermove h2e2");
    EXPECT_TRUE(holds(gui_.ask("", "1 "), " ("));
    EXPECT_EQ(count_holding(gui_.exchange("?\ntime 500\nping 1", "pong 1"), "move "), 0);
    const std::string hint = word_after(gui_.ask("hint", "Hint:"), "Hint:");
    EXPECT_TRUE(is_legal_after("h2e2 " + first + " " + hint, move_after("usermove " + hint)));
}

TEST_F(Xboard, AnalysesEachNewPosition) {
    const auto first_thought = [this](const std::string& lines) {
        gui_.said_to("exit\n" + lines);
        return gui_.ask("analyze", "1 ");
    };
    EXPECT_TRUE(first_thought("setboard " + kRedWinsInOne).starts_with("1 100001 "));
    EXPECT_TRUE(holds(first_thought("new\nexclude all\ninclude i0i2"), " i0i2"));
    EXPECT_TRUE(gui_.ask(".", "stat01").ends_with(" 0 0"));
    EXPECT_TRUE(is_legal_after("h2e2", split_words(gui_.ask("usermove h2e2", "1 ")).at(4)));
    EXPECT_TRUE(is_legal_after("", split_words(gui_.ask("undo", "1 ")).at(4)));
    EXPECT_EQ(count_holding(gui_.exchange("exit\nping 1", "pong"), "move "), 0);
}

TEST_F(Xboard, ClaimsAWinOnlyOverASideWithoutMoves) {
    EXPECT_TRUE(gui_.ask("setboard " + kRedWinsInOne + "\ngo", "1-0").starts_with("1-0 {Red wins"));
    EXPECT_EQ(gui_.said_to("setboard " + kBlackStalemated + "\ngo"),
              Lines{"1-0 {Red wins by stalemate}"});
    const Lines lines = gui_.exchange(
        "new\nsd 1\noption Move Limit=1\nsetboard " + kOnlyMove + "\ngo", "move e0e1");
    EXPECT_EQ(count_holding(lines, "offer draw"), 1);
}

TEST_F(Xboard, RefusesBadInputAndGoesOn) {
    EXPECT_EQ(gui_.said_to("usermove a0a5"),
              (Lines{"# illegal move a0a5 at ply 1: the chariot on a0 cannot go to a5",
                     "Illegal move: a0a5"}));
    EXPECT_EQ(gui_.said_to("dance"), Lines{"Error (unknown command): dance"});
    EXPECT_EQ(gui_.said_to("variant shogi"), Lines{"Error (unsupported variant): variant shogi"});
    EXPECT_EQ(
        count_holding(gui_.said_to("sd deep\nlevel 0 x 0\nst nan\ntime\nmemory -1"), "Error ("), 5);
    EXPECT_TRUE(is_legal_after("h2e2", move_after("usermove h2e2")));
}

TEST_F(Xboard, DoesNotMoveAfterARefusedPosition) {
    EXPECT_TRUE(gui_.ask("setboard 9/9 w", "tellusererror Illegal position").ends_with("has 2"));
    EXPECT_EQ(gui_.said_to("go"), Lines{"Error (the last position was refused): go"});
    EXPECT_EQ(gui_.said_to("usermove h2e2").back(), "Illegal move: h2e2");
    EXPECT_EQ(move_after("setboard " + kOnlyMove + "\ngo"), "e0e1");
}

TEST_F(Xboard, CountsALevelsMovesFromWhenItIsSent) {
    // The clock is spent, and is filled only after the second move under this level. Each search
    // is taken back, and reaches its depth only on a full clock.
    gui_.send("new\nforce\nh2e2\nh9g7\nsd 9\nlevel 2 999 0\ntime 0\npost");
    const auto depths_reached = [this] {
        const Lines lines = gui_.exchange("go", "move ");
        gui_.send("force\nundo\n");
        return lines.size() - 1;
    };
    EXPECT_LT(depths_reached(), 9U);
    EXPECT_LT(depths_reached(), 9U);
    gui_.send("h0g2\ni9h9");
    EXPECT_LT(depths_reached(), 9U);
    EXPECT_EQ(depths_reached(), 9U);
}

TEST(XboardClock, KnowsAllThreeKinds) {
    using namespace std::chrono_literals;
    protocol::XboardClock clock;
    const auto tell = [&clock](std::string_view text) {
        protocol::Words words{text};
        const std::string_view command = words.take();
        EXPECT_TRUE(clock.read(command, words));
    };
    tell("level 40 2:30 0");
    EXPECT_EQ(clock.limits(0).clock->remaining, 150s);
    EXPECT_EQ(clock.limits(39).clock->moves_to_go, 1);
    EXPECT_EQ(clock.limits(40).clock->moves_to_go, 40);
    clock.charge(100s, 39);
    EXPECT_EQ(clock.limits(40).clock->remaining, 200s);

    tell("level 40 25+5 0");
    EXPECT_EQ(clock.limits(0).clock->remaining, 25min);
    tell("level 40 0:30x 0");
    EXPECT_EQ(clock.limits(0).clock->remaining, 30s);

    tell("st 0.25");
    EXPECT_EQ(clock.limits(0).move_time, 250ms);
    EXPECT_FALSE(clock.limits(0).clock);

    tell("level 0 1 0.05");
    tell("time 1234");
    EXPECT_THROW(tell("level 10 5 -1"), InputError);
    const Limits limits = clock.limits(3);
    EXPECT_FALSE(limits.move_time);
    EXPECT_EQ(limits.clock->remaining, 12'340ms);
    EXPECT_EQ(limits.clock->increment, 50ms);
    EXPECT_EQ(limits.clock->moves_to_go, 0);
}

}  // namespace
}  // namespace chuhe::test
