#include <gtest/gtest.h>

#include <string>

#include "engine/protocol/go_command.h"
#include "tests/engine/protocol/local_session.h"
#include "tests/support/positions.h"

namespace chuhe::test {
namespace {

class Uci : public testing::Test {
protected:
    std::string fen_after(const std::string& lines) {
        const std::string fen = gui_.ask(lines + "\nd", "Fen: ");
        gui_.said_to("");
        return fen.substr(std::min<std::size_t>(fen.size(), 5));
    }
    std::string best_move(const std::string& lines) {
        return word_after(gui_.ask(lines, "bestmove"), "bestmove");
    }

    LocalSession gui_;
};

TEST_F(Uci, OffersEveryOptionAndTakesEachDefaultBack) {
    const Lines lines = gui_.exchange("uci", "uciok");
    EXPECT_TRUE(lines[0].starts_with("id name Chuhe "));
    for (const OptionSpec& option : engine_options()) {
        EXPECT_EQ(count_holding(lines, "option name " + std::string{option.name} + " type "), 1);
    }
    EXPECT_EQ(count_holding(lines, "UCI_Variant type combo default xiangqi var xiangqi"), 1);
    for (const std::string& line : lines) {
        if (line.starts_with("option ")) {
            EXPECT_EQ(gui_.said_to("set" + line.substr(0, line.find(" type ")) + " value " +
                                   word_after(line, "default")),
                      Lines{});
        }
    }
}

TEST_F(Uci, PlaysWithRanksFromZeroAndNoSetUp) {
    EXPECT_TRUE(
        is_legal_after("h2e2 h9g7", best_move("position startpos moves h2e2 h9g7\ngo depth 3")));
    EXPECT_EQ(fen_after("position startpos moves i0i1 i9i8"),
              "rnbakabn1/8r/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/8R/RNBAKABN1 w - - 2 2");
}

TEST_F(Uci, SwitchesToRanksFromOne) {
    const std::string usual = fen_after("position startpos moves h2e2 h9g7");
    EXPECT_EQ(count_holding(gui_.said_to("position startpos moves h3e3 h10g8"), "error"), 1);
    gui_.send("setoption name Rank Base value 1");
    EXPECT_EQ(fen_after("position startpos moves h3e3 h10g8"), usual);
    EXPECT_EQ(best_move("position fen " + kOnlyMove + "\ngo depth 1"), "e1e2");
    EXPECT_EQ(best_move("position startpos moves h3e3\ngo depth 1 searchmoves i10i9"), "i10i9");
    EXPECT_TRUE(holds(gui_.ask("position startpos moves a0a1", "info"), "ranks 1-10"));
    EXPECT_TRUE(holds(gui_.ask("position startpos moves a1a9", "info"), "illegal move a1a9"));
}

TEST_F(Uci, ReadsTheDialectsOfPosition) {
    const std::string board{kStartFen.substr(0, kStartFen.find(' '))};
    const std::string expected = fen_after("position startpos moves b2e2");
    for (const std::string& line : Lines{
             "startpos moves b2e2", "fen " + board + " r moves b2e2",
             "position fen " + board + " w moves b2e2", "position  fen\t" + board + " moves B2-E2 ",
             "fen rheakaehr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RHEAKAEHR w 0 1 moves b2e2"}) {
        EXPECT_EQ(fen_after("position startpos moves \n" + line), expected) << line;
    }
}

TEST_F(Uci, KeepsTheUsualFieldsInTheirOrder) {
    const Lines lines = gui_.exchange("setoption name multipv value 3\ngo depth 3", "bestmove");
    ASSERT_GE(lines.size(), 4U);
    const std::string& best = lines[lines.size() - 4];
    std::string fields;
    for (const std::string_view word : split_words(best)) {
        fields += word.find_first_of("0123456789") == std::string::npos ? word : "";
        fields += fields.ends_with(' ') ? "" : " ";
    }
    EXPECT_EQ(fields, "info depth seldepth multipv score cp nodes nps hashfull tbhits time pv ");
    EXPECT_EQ(word_after(best, "pv"), word_after(lines.back(), "bestmove"));
    EXPECT_EQ(word_after(lines[lines.size() - 2], "multipv"), "3");
}

TEST_F(Uci, CountsMatesInMoves) {
    EXPECT_GT(count_holding(gui_.exchange("fen " + kRedWinsInOne + "\ngo mate 1", "bestmove"),
                            "score mate 1 "),
              0);
    EXPECT_EQ(gui_.exchange("fen " + kBlackStalemated + "\ngo depth 5", "bestmove"),
              (Lines{"info string Red wins by stalemate: Black has no legal move.",
                     "info depth 0 score mate 0", "bestmove (none)"}));
}

TEST_F(Uci, LeavesAChaseThatWouldLose) {
    const Lines lines = gui_.exchange(
        "fen 3k5/9/9/9/1c7/9/9/9/9/R3K4 w moves a0b0 b5a5 b0a0 a5b5 a0b0 b5a5\n"
        "go depth 1 searchmoves b0a0",
        "bestmove");
    EXPECT_EQ(count_holding(lines, "loss by perpetual check or chase"), 1);
    EXPECT_EQ(count_holding(lines, "score mate"), 0);
    EXPECT_NE(best_move("go depth 8"), "b0a0");
}

TEST_F(Uci, ExplainsAVerdictAndPlaysOn) {
    const Lines lines = gui_.exchange(
        "setoption name Move Limit value 2\nstartpos moves a0a1 a9a8\ngo depth 1", "bestmove");
    EXPECT_EQ(lines[0], "info string Draw: 2 plies have passed without a capture.");
    EXPECT_TRUE(is_legal_after("a0a1 a9a8", word_after(lines.back(), "bestmove")));
}

TEST_F(Uci, HoldsTheAnswerUntilStopOrPonderHit) {
    gui_.send("fen " + kRedWinsInOne);
    for (const auto& [go, release] :
         {std::pair{"go infinite", "stop"}, std::pair{"go ponder depth 1", "stop"},
          std::pair{"go ponder wtime 50 btime 50", "ponderhit"}}) {
        gui_.ask(go, "info depth 1 ");
        EXPECT_EQ(count_holding(gui_.exchange("isready", "readyok"), "bestmove"), 0) << go;
        EXPECT_NE(best_move(release), "(none)");
    }
    EXPECT_EQ(gui_.said_to("stop\nponderhit"), Lines{});
}

TEST_F(Uci, AnswersIsreadyAndStopWhateverIsWaiting) {
    gui_.send("go depth 200\nsetoption name Hash value 2\nucinewgame\nfen " + kOnlyMove +
              "\ngo depth 200");
    EXPECT_EQ(count_holding(gui_.said_to("isready"), "readyok"), 1);
    const Lines lines = gui_.said_to("stop");
    EXPECT_EQ(count_holding(lines, "bestmove"), 2);
    EXPECT_EQ(word_after(lines.back(), "bestmove"), "e0e1");
}

TEST_F(Uci, RunsAScriptOfSearchesInTurn) {
    const Lines first = gui_.exchange(
        "go depth 5\nfen " + kOnlyMove + "\ngo ponder depth 2\nponderhit", "bestmove");
    EXPECT_EQ(count_holding(first, "info depth 5 "), 1);
    EXPECT_EQ(best_move(""), "e0e1");
}

TEST_F(Uci, ASecondGoEndsAnEndlessSearch) {
    EXPECT_TRUE(is_legal_after("", best_move("go infinite\nfen " + kOnlyMove + "\ngo depth 1")));
    EXPECT_EQ(best_move(""), "e0e1");
}

TEST_F(Uci, AFloodOfCommandsLosesNone) {
    std::string flood = "go infinite\n";
    for (int line = 0; line < 1500; ++line) {
        flood += "eval\n";
    }
    EXPECT_EQ(count_holding(gui_.said_to(flood), "Evaluation: "), 1500);
}

TEST_F(Uci, NamesWhatIsWrongWithAPositionAndDoesNotSearchAnother) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"fen foobar", "bad FEN 'foobar'"},
        {"position fen 9/9/9/9/9/9/9/9/9/4K4 w - - 0 1", "Black has no general"},
        {"position fen 4k4/9/9/9/9/9/9/9/9/9 w - - 0 1", "Red has no general"},
        {"position fen 4k4/9/9/9/9/9/9/9/9/4K4 w", "generals face each other"},
        {"fen 4k4/9/9/9/9/9/9/9/4C4/4K4 w moves e1a1", "generals would face each other"},
        {"position startpos moves h2e2 h9g7 h2e2", "illegal move h2e2 at ply 3"},
        // The current position together with the whole game.
        {"fen rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR b moves h2e2",
         "illegal move h2e2 at ply 1"},
        {"position startpos moves j0j1", "'j0j1' is not a move"},
        {"position startpos h2e2", "not 'h2e2'"},
        {"position", "startpos"},
        {"position startpos moves" + std::string(protocol::Session::kLongestLine, ' '), "1 MB"}};
    for (const auto& [line, cause] : cases) {
        const Lines refusal = gui_.said_to("position startpos\n" + line);
        EXPECT_EQ(count_holding(refusal, cause), 1) << testing::PrintToString(refusal);
        const Lines answer = gui_.exchange("go depth 1", "bestmove");
        EXPECT_EQ(count_holding(answer, cause), 1);
        EXPECT_EQ(answer.back(), "bestmove (none)");
        EXPECT_EQ(count_holding(gui_.said_to("go perft 1\neval"), "refused"), 2);
    }
    EXPECT_EQ(best_move("fen " + kOnlyMove + "\ngo depth 1"), "e0e1");
}

TEST_F(Uci, NamesABadNumberOrWord) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"go perft 21", "0 to 20"},
        {"setoption name Threads value 1025", "1024"},
        {"setoption name Hash value lots", "'lots'"},
        {"setoption name Ponder value maybe", "'maybe'"},
        {"setoption name UCI_Variant value chess", "'chess'"},
        {"setoption name Repetition Rule value AsianRule", "unknown option 'Repetition Rule'"},
        {"bench 1 1 1 elsewhere", "'elsewhere'"},
        {"\x1b[2Jhello", "unknown command '\\x1b[2Jhello'"}};
    for (const auto& [line, cause] : cases) {
        const Lines lines = gui_.said_to(line);
        EXPECT_EQ(count_holding(lines, cause), 1) << testing::PrintToString(lines);
    }
    EXPECT_TRUE(is_legal_after("", best_move("go depth 1")));
}

TEST_F(Uci, MovesWhateverIsWrongWithGo) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"go depth six nodes 50", "'six'"},
        {"go depth 255 nodes 50", "taken for 240"},
        {"go depth -1", "taken for 1"},
        {"go nodes 99999999999999999999 depth 1", "nodes is a whole number"},
        {"go movetime -5", "'-5'"},
        {"go wtime 50.0 movestogo -1", "movestogo"},
        {"go wtime depth 1", "ignoring wtime"},
        {"go movetime", "ignoring movetime"},
        {"go searchmoves a0a5 depth 1", "'a0a5'"}};
    for (const auto& [line, cause] : cases) {
        const Lines lines = gui_.exchange(line, "bestmove");
        EXPECT_TRUE(holds(lines[0], cause)) << lines[0];
        EXPECT_TRUE(is_legal_after("", word_after(lines.back(), "bestmove"))) << line;
    }
    EXPECT_EQ(best_move("go depth 1 searchmoves a0a5 e0e1 z9z9"), "e0e1");
}

TEST_F(Uci, PassesOverRegisterAndUnknownLeadingWords) {
    EXPECT_EQ(gui_.said_to("register name go code 1\njoho debug on"), Lines{});
    EXPECT_EQ(gui_.said_to("well now isready"), Lines{"readyok"});
    EXPECT_EQ(best_move("x position fen " + kOnlyMove + "\ny go infinite\nz stop"), "e0e1");
}

TEST_F(Uci, MovesEvenWithNothingToSpend) {
    for (const char* go : {"go depth 0", "go nodes 0", "go movetime 0", "go wtime -20 btime 0"}) {
        EXPECT_TRUE(is_legal_after("", best_move(go))) << go;
    }
}

TEST_F(Uci, CountsPerftByRootMove) {
    const Lines lines = gui_.said_to("go perft 3");
    EXPECT_EQ(count_holding(lines, ": "), 44 + 1);
    EXPECT_EQ(count_holding(lines, "Nodes searched: 79666"), 1);
    EXPECT_EQ(count_holding(gui_.said_to("fen " + kBlackStalemated + "\ngo perft 1"),
                            "Nodes searched: 0"),
              1);
    EXPECT_EQ(gui_.ask("fen " + kOnlyMove + "\nd", "Checkers"), "Checkers: g0");
}

TEST_F(Uci, BenchIgnoresTheSessionsOptions) {
    const std::string nodes = gui_.ask("bench 1 1 3", "Nodes searched");
    EXPECT_EQ(gui_.ask("setoption name MultiPV value 4\nbench 1 1 3", "Nodes searched"), nodes);
    EXPECT_NE(gui_.ask("bench 1 1 3 current", "Nodes searched"), nodes);
}

TEST_F(Uci, AcceptsAByteOrderMarkAndAnyLineEnd) {
    const Lines lines = gui_.run("\xEF\xBB\xBFuci\r\n\r\nisready\risready\nisready");
    EXPECT_EQ(count_holding(lines, "uciok"), 1);
    EXPECT_EQ(count_holding(lines, "readyok"), 3);
    EXPECT_EQ(count_holding(lines, "error"), 0);
}

TEST(UciInput, EndsAnySearch) {
    for (const char* input : {"go infinite\n", "go depth 200\n", "go\nquit\nuci\n"}) {
        const Lines lines = LocalSession{}.run(input);
        EXPECT_EQ(count_holding(lines, "bestmove"), 1);
        EXPECT_EQ(count_holding(lines, "uciok"), 0);
    }
}

TEST(GoCommand, PicksTheMoversClock) {
    const auto clock_of = [](std::string_view text, std::string_view fen, int unit) {
        const TimeLeft clock =
            protocol::read_go(protocol::Words{text}, position_of(fen), {}, Milliseconds{unit})
                .limits.clock.value();
        return std::vector<std::int64_t>{clock.remaining.count(), clock.increment.count(),
                                         clock.moves_to_go};
    };
    using Numbers = std::vector<std::int64_t>;
    constexpr std::string_view kUci = "wtime 10 btime 20 winc 1 binc 2 movestogo 7";
    EXPECT_EQ(clock_of(kUci, kStartFen, 1), (Numbers{10, 1, 7}));
    EXPECT_EQ(clock_of(kUci, kBlackStalemated, 1000), (Numbers{20, 2, 7}));
    EXPECT_EQ(clock_of("time 300 increment 2 opptime 9 oppincrement 8", kStartFen, 1000),
              (Numbers{300'000, 2000, 0}));
    EXPECT_EQ(clock_of("time 300 movestogo 5 opptime 9 oppmovestogo 4", kStartFen, 1),
              (Numbers{300, 0, 5}));
    EXPECT_EQ(clock_of("time 9223372036854775807", kStartFen, 1000)[0],
              protocol::kLongestTime.count());
}

}  // namespace
}  // namespace chuhe::test
