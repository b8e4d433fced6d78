#include <gtest/gtest.h>

#include <string>
#include <thread>

#include "tests/engine/protocol/local_session.h"

namespace chuhe::test {
namespace {

class Ucci : public testing::Test {
protected:
    LocalSession gui_;
    Lines introduction_ = gui_.exchange("ucci", "ucciok");
};

TEST_F(Ucci, ListsOptionsInItsOwnWords) {
    EXPECT_EQ(count_holding(introduction_, "option usemillisec type check default true"), 1);
    EXPECT_EQ(count_holding(introduction_, "option hashsize type spin min 1 max "), 1);
    EXPECT_EQ(count_holding(introduction_, "option name"), 0);
    EXPECT_EQ(gui_.said_to("setoption usebook false\nsetoption hashsize 0\nsetoption threads 0"),
              Lines{});
    EXPECT_TRUE(holds(gui_.ask("setoption hashsize many", "info message"), "'many'"));
}

TEST_F(Ucci, SetsTheHashSize) {
    // UCCI does not report how full the table is, but UCI on the same engine does.
    const auto fill_with = [this](const std::string& megabytes) {
        const Lines lines = gui_.exchange(
            "ucci\nsetoption hashsize " + megabytes + "\nuci\ngo nodes 100000", "bestmove");
        return std::stoi(word_after(lines.at(lines.size() - 2), "hashfull"));
    };
    EXPECT_GT(fill_with("1"), 4 * fill_with("32"));
}

TEST_F(Ucci, PrintsBareScores) {
    const Lines lines = gui_.exchange("position fen " + kRedWinsInOne + "\ngo depth 2", "bestmove");
    EXPECT_TRUE(lines[0].starts_with("info depth 1 score 9999 ")) << lines[0];
    EXPECT_EQ(count_holding(lines, "cp") + count_holding(lines, "mate"), 0);
}

TEST_F(Ucci, ReadsSecondsWhenAsked) {
    // In milliseconds this clock would have run out long before the question.
    gui_.send("setoption usemillisec false\ngo time 100 movestogo 1");
    std::this_thread::sleep_for(std::chrono::milliseconds{200});
    EXPECT_EQ(count_holding(gui_.said_to("isready"), "bestmove"), 0);
    EXPECT_EQ(count_holding(gui_.said_to("stop"), "bestmove"), 1);
}

TEST_F(Ucci, BansMovesUntilTheNextPosition) {
    const std::string position = "position fen " + kOnlyMove;
    EXPECT_EQ(gui_.ask(position + "\nbanmoves a0a1 e0e1\ngo depth 2", "nobestmove"), "nobestmove");
    EXPECT_TRUE(gui_.ask(position + "\ngo depth 2", "bestmove").starts_with("bestmove e0e1"));

    const auto best = [this](const std::string& lines) {
        return word_after(gui_.ask(lines + "\ngo depth 3", "bestmove"), "bestmove");
    };
    const std::string first = best("position startpos");
    EXPECT_NE(best("banmoves " + first), first);
}

TEST_F(Ucci, SaysNobestmoveWhenThereIsNone) {
    EXPECT_EQ(gui_.said_to("stop"), Lines{"nobestmove"});
    EXPECT_TRUE(gui_.exchange("go depth 0", "nobestmove")[0].starts_with("info depth 0 score "));
    EXPECT_EQ(count_holding(gui_.exchange("fen " + kBlackStalemated + "\ngo depth 3", "nobestmove"),
                            "score -10000"),
              1);
    EXPECT_EQ(count_holding(gui_.exchange("fen foobar\ngo depth 3", "nobestmove"),
                            "info message error: "),
              2);
}

TEST_F(Ucci, TakesADrawOnlyWhenWorse) {
    const std::string board = "position fen 3ak4/9/9/9/9/9/9/9/9/R1N2K3 ";
    EXPECT_TRUE(gui_.ask(board + "b\ngo draw depth 2", "bestmove").ends_with(" draw"));
    EXPECT_TRUE(gui_.ask("go ponder depth 2\nponderhit draw", "bestmove").ends_with(" draw"));
    EXPECT_FALSE(gui_.ask("go depth 2", "bestmove").ends_with(" draw"));
    EXPECT_FALSE(gui_.ask(board + "w\ngo draw depth 2", "bestmove").ends_with(" draw"));
}

TEST_F(Ucci, ProbesTheLatestSearch) {
    const std::string move = word_after(gui_.ask("go depth 2", "bestmove"), "bestmove");
    EXPECT_EQ(word_after(gui_.ask("probe startpos", "pophash"), "bestmove"), move);
    EXPECT_EQ(gui_.ask("probe startpos moves h2e2", "pophash"), "pophash");
}

TEST_F(Ucci, AnswersAProbeDuringASearch) {
    gui_.ask("go infinite", "info depth 2 ");
    const Lines lines = gui_.exchange("probe startpos", "pophash");
    EXPECT_TRUE(is_legal_after("", word_after(lines.back(), "bestmove")));
    EXPECT_EQ(count_holding(lines, "bestmove"), 1);
}

TEST_F(Ucci, BatchModeFinishesEachSearch) {
    EXPECT_EQ(count_holding(gui_.run("setoption batch true\ngo depth 6\nquit\n"), "info depth 6 "),
              1);
}

TEST_F(Ucci, SaysByeEvenWhileThinking) {
    EXPECT_EQ(gui_.said_to("go depth infinite\nquit").back(), "bye");
}

}  // namespace
}  // namespace chuhe::test
