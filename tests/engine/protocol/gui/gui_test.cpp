// What each GUI and runner is known to send, replayed against the real program.
#include <gtest/gtest.h>

#include <filesystem>
#include <string>

#include "engine/options.h"
#include "tests/engine/protocol/conversation.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/system.h"
#include "tools/os/child_process.h"

namespace chuhe::test {
namespace {

class RealEngine final : public Conversation {
public:
    explicit RealEngine(const os::Launch& launch = {.program = CHUHE_PROGRAM}) : process_{launch} {}

    void send(std::string_view lines) override {
        EXPECT_EQ(process_.write(std::string{lines} + "\r\n", os::in(kPatience)),
                  os::ChildProcess::Status::Done);
    }
    std::string ending() { return process_.end(os::in(kPatience)); }

    Lines standard_error;

private:
    std::optional<std::string> receive() override {
        const os::ChildProcess::Line line = process_.read_line(os::in(kPatience));
        if (line.status != os::ChildProcess::Status::Done) {
            return std::nullopt;
        }
        if (line.on_standard_error) {
            standard_error.emplace_back(line.text);
        }
        return std::string{line.text};
    }

    os::ChildProcess process_;
};

/// A game in which the engine plays both sides, and every answer is checked.
class Gui : public testing::Test {
protected:
    [[nodiscard]] std::string moves() const {
        std::string text = " moves";
        for (const Move move : game_.moves()) {
            text += " " + move.text();
        }
        return text;
    }
    [[nodiscard]] std::string fen_and_moves() const {
        return "fen " + game_.start_fen() + (game_.moves().empty() ? "" : moves());
    }

    /// Sends `lines` and plays the answer. Returns the line before it.
    std::string play(const std::string& lines, const std::string& keyword = "bestmove") {
        const Lines heard = engine_.exchange(lines, keyword + " ");
        EXPECT_EQ(count_holding(heard, "rror") + count_holding(heard, "llegal"), 0) << heard[0];
        const std::string move = word_after(heard.back(), keyword);
        EXPECT_EQ(move.size(), 4U);
        std::string info = heard.size() > 1 ? heard[heard.size() - 2] : "";
        if (holds(info, " pv ")) {
            EXPECT_EQ(word_after(info, "pv"), move);
            EXPECT_NO_THROW(Game{game_}.play(info.substr(info.find(" pv ") + 4))) << info;
        }
        game_.play(move);
        return info;
    }

    void expect_clean_exit() {
        engine_.send("quit");
        EXPECT_EQ(engine_.ending(), "exit status 0");
    }

    RealEngine engine_;
    Game game_;
};

TEST_F(Gui, TchessOverUci) {
    for (const std::string& line : engine_.exchange("uci", "uciok")) {
        if (!line.starts_with("option name ")) {
            continue;
        }
        // It cuts the line wherever it finds these words.
        const std::string name = line.substr(12, line.find(" type ") - 12);
        EXPECT_FALSE(holds(name, "name") || holds(name, "type") || holds(name, "default")) << name;
        EXPECT_FALSE(line.ends_with("default") || line.ends_with("default ")) << line;
        engine_.send("setoption name " + name + " value " + word_after(line, "default"));
    }
    for (const char* go : {"go depth 4", "go movetime 20", "go infinite\nstop"}) {
        const std::string info = play("stop\nposition " + fen_and_moves() + "\n" + go);
        EXPECT_TRUE(holds(info, " nps ") && holds(info, " pv ")) << info;
    }
    expect_clean_exit();
}

TEST_F(Gui, TchessOverUcciAfterProbingUci) {
    engine_.ask("uci\nucci", "ucciok");
    engine_.send("setoption Threads 2\nsetoption Hash 4");
    for (const char* go : {"go depth 4", "go movetime 20", "go infinite\nstop"}) {
        const std::string info = play("stop\nposition " + fen_and_moves() + "\n" + go);
        EXPECT_TRUE(holds(info, " nps ") && holds(info, " pv ") && !holds(info, " cp ")) << info;
    }
    expect_clean_exit();
}

TEST_F(Gui, SharkAndBingHeWithoutTheWordPosition) {
    engine_.ask("uci\nsetoption name Sixty Move Rule value true\nisready", "readyok");
    play(fen_and_moves() + "\ngo depth 3");
    play(fen_and_moves() + "\ngo wtime 300 btime 300");
    play("startpos" + moves() + "\ngo infinite\nstop");
    expect_clean_exit();
}

TEST_F(Gui, XqWizard) {
    engine_.ask("ucci", "ucciok");
    engine_.send("setoption usemillisec true\nsetoption usebook true");
    // It names a book of its own unasked. The engine says that it cannot use it, and plays on.
    engine_.ask("setoption bookfiles C:\\My Books\\a.dat",
                "info message error: cannot read the book C:\\My Books");
    engine_.send(
        "setoption hashsize 0\nsetoption pruning large\nsetoption style normal\nsetoption newgame");
    play("position " + fen_and_moves() + "\ngo depth 3");
    play("position " + fen_and_moves() + "\ngo time 300 movestogo 10");
    game_ = Game::from_fen("3ak4/9/9/9/9/9/9/9/9/R1N2K3 b");
    play("setoption newgame\nposition " + fen_and_moves() +
         "\ngo ponder time 300 increment 0\nponderhit");
    expect_clean_exit();
}

TEST_F(Gui, UcciLeagueSimulator) {
    EXPECT_EQ(count_holding(engine_.exchange("ucci", "ucciok"), "option usemillisec "), 1);
    engine_.send(
        "setoption promotion false\nsetoption ponder false\nsetoption newgame\n"
        "setoption usemillisec true");
    const std::string clocks = "time 300 increment 10 opptime 300 oppincrement 10";
    play("position " + fen_and_moves() + "\nbanmoves h2e2 b2e2\ngo " + clocks);
    EXPECT_NE(game_.moves()[0].to().text(), "e2");
    play("position " + fen_and_moves() + "\ngo draw " + clocks);
    play("position " + fen_and_moves() + "\ngo time 9000000 increment 0\nstop");
    EXPECT_EQ(engine_.exchange("quit", "bye"), Lines{"bye"});
    EXPECT_EQ(engine_.ending(), "exit status 0");
}

TEST_F(Gui, Xboard) {
    engine_.ask("xboard\nprotover 2", "feature done=1");
    engine_.ask(
        "accepted done\nmemory 8\ncores 1\nnew\nrandom\nvariant xiangqi\nlevel 40 0:01 0\npost\n"
        "hard\ncomputer\nname Other\nping 1",
        "pong 1");
    game_.play("b2e2");
    play("time 100\notim 100\nusermove b2e2", "move");
    game_ = Game{};
    play("force\nsetboard rheakaehr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RHEAKAEHR w 0 1\ngo",
         "move");
    engine_.send("result 1/2-1/2 {agreed}");
    expect_clean_exit();
}

TEST_F(Gui, XboardThroughAnAdapter) {
    engine_.ask("ucci", "ucciok");
    game_.play("b2e2");
    play(
        "fen rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR r moves b2e2\n"
        "go time 300 opptime 300 movestogo 40");
    expect_clean_exit();
}

TEST_F(Gui, CutechessWithRanksFromOne) {
    engine_.ask(
        "uci\nsetoption name Rank Base value 1\nsetoption name UCI_Variant value xiangqi\n"
        "ucinewgame\nisready",
        "readyok");
    const std::string answer = engine_.ask(
        "position startpos moves h3e3\ngo wtime 300 btime 300 movestogo 40 searchmoves h10g8",
        "bestmove");
    EXPECT_EQ(word_after(answer, "bestmove"), "h10g8");
    expect_clean_exit();
}

TEST_F(Gui, Sylvan) {
    const auto twice = [this] { return "position startpos" + moves() + "\nstartpos" + moves(); };
    engine_.ask("uci\nucinewgame\nisready", "readyok");
    play(twice() + "\ngo wtime 300 btime 300 winc 5 binc 5");
    engine_.ask("ucci", "ucciok");
    play("newgame\n" + twice() + "\ngo wtime 300 btime 300 winc 5 binc 5");
    play(twice() + "\ngo time 100");
    expect_clean_exit();
}

TEST_F(Gui, FastchessToTheEndOfAGame) {
    game_ = Game::from_fen("4k4/9/9/9/9/9/9/9/R8/1R1K5 w");
    engine_.ask("uci\nsetoption name Hash value 4\nucinewgame", "uciok");
    while (!game_.verdict().is_over()) {
        engine_.ask("isready", "readyok");
        engine_.ask("position " + fen_and_moves() + "\nisready", "readyok");
        const std::string info = play("go depth 6");
        const int mate = std::stoi(word_after(info, "mate"));
        EXPECT_EQ(split_words(info.substr(info.find(" pv ") + 4)).size(),
                  static_cast<std::size_t>(mate > 0 ? (2 * mate) - 1 : -2 * mate))
            << info;
    }
    EXPECT_EQ(game_.verdict().result, Result::RedWins);
    expect_clean_exit();
}

TEST_F(Gui, Variantfishtest) {
    EXPECT_EQ(count_holding(engine_.exchange("uci", "uciok"), "var xiangqi"), 1);
    EXPECT_EQ(engine_.exchange("setoption name UCI_Variant value xiangqi\n"
                               "setoption name clear hash\nucinewgame\nisready",
                               "readyok"),
              Lines{"readyok"});
    for (int ply = 0; ply < 3; ++ply) {
        const std::string info =
            play("position startpos" + moves() + " \ngo wtime 200 btime 200 winc 2 binc 2");
        EXPECT_TRUE(holds(info, " score cp ") && holds(info, " time ")) << info;
    }
    const Lines lost =
        engine_.exchange("position fen 3k5/R8/9/9/9/9/9/9/9/4K4 b moves \ngo wtime 200 btime 200",
                         "bestmove (none)");
    EXPECT_EQ(count_holding(lost, "score mate 0"), 1);
    expect_clean_exit();
}

TEST_F(Gui, FishtestAndOpenBenchReadTheSameSignature) {
    engine_.ask("bench 16 1 3 default depth", "Nodes/second");
    ASSERT_EQ(engine_.standard_error.size(), 3U);
    EXPECT_TRUE(engine_.standard_error[0].starts_with("Total time (ms) : "));
    const std::string nodes = word_after(engine_.standard_error[1], ":");
    EXPECT_GT(std::stoull(nodes), 0U);
    expect_clean_exit();
}

TEST(RealProgram, EndsWithItsInputEvenInASearch) {
    const test::ScratchFolder folder;
    for (const char* script : {"uci\ngo infinite", "ucci\ngo depth 200", "xboard\nanalyze"}) {
        folder.write("script", script);
        os::ChildProcess process{test::shell("chuhe <script >/dev/null", folder / "")};
        EXPECT_EQ(process.end(os::in(std::chrono::minutes{1})), "exit status 0");
    }
}

TEST(RealProgram, PlaysAloneInAnEmptyFolder) {
    const test::ScratchFolder folder;
    RealEngine engine{{.program = CHUHE_PROGRAM, .directory = folder / ""}};
    EXPECT_TRUE(is_legal_after("", word_after(engine.ask("go depth 2", "bestmove"), "bestmove")));
}

TEST(RealProgram, SurvivesAHashThatCannotBeHad) {
    RealEngine engine;
    const std::string largest = std::to_string(find_option("Hash")->max);
    EXPECT_TRUE(holds(engine.ask("setoption name Hash value " + largest, "info string error"),
                      "Hash " + largest));
    EXPECT_TRUE(is_legal_after("", word_after(engine.ask("go depth 2", "bestmove"), "bestmove")));
}

}  // namespace
}  // namespace chuhe::test
