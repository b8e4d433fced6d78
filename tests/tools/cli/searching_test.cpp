// `eval`, `search`, `solve`, `bench` and `selfplay`, and what all commands have in common.
#include "engine/game.h"
#include "eval/tier.h"
#include "tests/tools/cli/program.h"

namespace chuhe::test {
namespace {

using nlohmann::json;

/// Black's general has no move after a7a8, and is mated by a7d7.
const std::string kChariotUp = "3k5/9/R8/9/9/9/9/9/9/4K4";
const std::string kTwoChariots = "4k4/9/9/9/9/9/9/9/R8/1R1K5 w";

Game after(const std::string& fen, const json& moves) {
    Game game = Game::from_fen(fen);
    for (const json& move : moves) {
        game.play(move.get<std::string>());
    }
    return game;
}

TEST(EveryCommand, HasHelpWithAnExample) {
    const std::string overview = output_of({"--help"});
    for (const std::string name : {"perft", "bench", "eval", "search", "solve", "judge", "selfplay",
                                   "match", "merge", "convert", "annotate", "serve"}) {
        EXPECT_TRUE(holds_text(overview, name));
        EXPECT_TRUE(holds_text(output_of({name, "--help"}), "chuhe " + name + ' '));
        EXPECT_TRUE(holds_text(output_of({name, "--help"}), "Example:"));
    }
    EXPECT_TRUE(refuses({"preft"}, "preft"));
}

TEST(EveryCommand, NamesWhatIsWrongWithAPosition) {
    for (const Arguments& command :
         {Arguments{"perft", "1"}, Arguments{"eval"}, Arguments{"search"}, Arguments{"solve"},
          Arguments{"judge"}, Arguments{"selfplay"}}) {
        SCOPED_TRACE(command[0]);
        EXPECT_TRUE(refuses(command + Arguments{"--fen", "foobar"}, "FEN"));
        EXPECT_TRUE(refuses(command + Arguments{"--fen", "9/9/9/9/9/9/9/9/9/4K4 w"}, "general"));
        EXPECT_TRUE(refuses(command + Arguments{"--moves", "h2e2 e5e4"}, "e5e4 at ply 2"));
        EXPECT_TRUE(refuses(command + Arguments{"--colour"}, "--colour"));
    }
}

TEST(EveryCommand, AFailedWriteIsAnError) {
    os::ChildProcess shell{{"sh", {"-c", "exec \"$0\" perft 1 2>&1 >/dev/full", CHUHE_PROGRAM}}};
    const Finished run = finish(shell);
    EXPECT_EQ(run.ending, "exit status 2");
    EXPECT_TRUE(holds_text(run.output, "cannot write"));
}

TEST(EvalCommand, ScoresForTheSideToMove) {
    const Arguments eval{"eval", "--eval", "psqt", "--fen"};
    EXPECT_GT(document_of(eval + Arguments{kChariotUp + " w"}).at("score"), 300);
    EXPECT_LT(document_of(eval + Arguments{kChariotUp + " b"}).at("score"), -300);
    EXPECT_EQ(document_of({"eval"}).at("pieces").size(), 32U);
    EXPECT_TRUE(refuses({"eval", "--eval", "guess"}, "'guess'"));
}

TEST(SearchCommand, EveryAlgorithmGivesALegalLine) {
    std::vector<json> documents;
    for (const char* const algorithm : {"minimax", "alphabeta", "full"}) {
        const json found = document_of({"search", "--depth", "3", "--algorithm", algorithm});
        EXPECT_EQ(found.at("depth"), 3);
        EXPECT_TRUE(found.at("mate").is_null());
        EXPECT_EQ(after(std::string{kStartFen}, found.at("pv")).moves().front().text(),
                  found.at("bestmove").get<std::string>());
        documents.push_back(found);
    }
    EXPECT_EQ(documents[0].at("score"), documents[1].at("score"));
    EXPECT_GT(documents[0].at("nodes"), documents[1].at("nodes"));
}

TEST(SearchCommand, CountsMatesInMoves) {
    EXPECT_EQ(document_of({"search", "--depth", "5", "--fen", kChariotUp + " w"}).at("mate"), 1);
    const json over = document_of({"search", "--fen", kChariotUp + " w", "--moves", "a7a8"});
    EXPECT_TRUE(over.at("bestmove").is_null());
    EXPECT_TRUE(over.at("pv").empty());
}

TEST(SearchCommand, TakesItsLimitsAndOptions) {
    EXPECT_LT(document_of({"search", "--nodes", "3000"}).at("nodes"), 6000);
    EXPECT_TRUE(document_of({"search", "--movetime", "20", "--threads", "2", "--hash", "1"})
                    .at("bestmove")
                    .is_string());
    const json lines = document_of({"search", "--depth", "3", "--multipv", "3"}).at("lines");
    ASSERT_EQ(lines.size(), 3U);
    EXPECT_NE(lines[0].at("pv")[0], lines[2].at("pv")[0]);
    EXPECT_TRUE(refuses({"search", "--depth", "241"}, "1 to 240"));
    EXPECT_TRUE(refuses({"search", "--nodes", "-1"}, "--nodes"));
    EXPECT_TRUE(refuses({"search", "--movetime", "soon"}, "'soon'"));
}

TEST(SolveCommand, ProvesAMateOrThatThereIsNone) {
    const json solved = document_of({"solve", "--fen", kTwoChariots, "--checks-only"});
    EXPECT_EQ(solved.at("mate"), 3);
    EXPECT_EQ(solved.at("pv").size(), 5U);
    EXPECT_EQ(after(kTwoChariots, solved.at("pv")).verdict().result, Result::RedWins);

    const json none = document_of({"solve", "--checks-only"});
    EXPECT_TRUE(none.at("mate").is_null());
    EXPECT_EQ(none.at("status"), "no_mate");
    EXPECT_EQ(document_of({"solve", "--movetime", "20"}).at("status"), "timeout");
}

TEST(BenchCommand, ItsNodeCountNeverVaries) {
#ifndef NDEBUG
    GTEST_SKIP() << "the bench takes too long in a sanitized build";
#endif
    const json document = document_of({"bench"});
    EXPECT_EQ(document.at("isa").get<std::string>(), tier_name());
    EXPECT_GT(document.at("nps"), 0);
    EXPECT_TRUE(holds_text(output_of({"bench"}), '\n' + document.at("nodes").dump() + " nodes "));
}

TEST(BenchCommand, TakesItsPositionsFromAFile) {
    const ScratchFolder folder;
    folder.write("one", kChariotUp + " w\n");
    folder.write("two", folder.read("one") + folder.read("one"));
    const int nodes = document_of({"bench", "--suite", folder / "one"}).at("nodes");
    EXPECT_GT(nodes, 0);
    EXPECT_EQ(document_of({"bench", "--suite", folder / "two"}).at("nodes"), 2 * nodes);
    const json steps = document_of({"bench", "--ablate", "--suite", folder / "one"}).at("steps");
    EXPECT_GT(steps.front().at("nodes"), steps.back().at("nodes"));
}

TEST(SelfplayCommand, PlaysOnFromAGivenPosition) {
    const json games = document_of({"selfplay", "--depth", "5", "--fen", kTwoChariots}).at("games");
    ASSERT_EQ(games.size(), 1U);
    EXPECT_EQ(games[0].at("result"), "red_wins");
    const Verdict verdict = after(games[0].at("start_fen"), games[0].at("moves")).verdict();
    EXPECT_EQ(games[0].at("reason").get<std::string>(), name_of(verdict.reason));
    EXPECT_TRUE(refuses({"selfplay", "--games", "0"}, "--games"));
}

TEST(Search, KeepsToTheMovesNamed) {
    const Arguments search{"search", "--depth", "3", "--multipv", "5", "--searchmoves"};
    EXPECT_EQ(document_of(search + Arguments{"e0e1, 兵九进一"}).at("lines").size(), 2U);
    EXPECT_TRUE(refuses(search + Arguments{"a0a5"}, "a0a5"));
}

TEST(Solve, TellsAWinByPerpetualCheckFromNoWin) {
    const Arguments solve{"solve", "--max-moves", "4", "--fen", "4k4/8R/9/9/9/9/9/9/9/rrBA1K3 b"};
    EXPECT_TRUE(holds_text(output_of(solve), "perpetual check"));
    EXPECT_TRUE(document_of(solve).at("win_by_rule").is_array());
    EXPECT_TRUE(document_of({"solve", "--max-moves", "1"}).at("win_by_rule").is_null());
}

TEST(Solve, SaysWhichOfASuiteAreUnique) {
    const ScratchFolder folder;
    folder.write("suite.epd",
                 kChariotUp + " w\n5k3/9/4P4/9/9/9/9/9/9/3K5 w\n" + std::string{kStartFen});
    const json answers =
        document_of({"solve", "--suite", folder / "suite.epd", "--max-moves", "1"});
    EXPECT_EQ(answers.at("solved"), 2);
    EXPECT_EQ(answers["positions"][0]["first_moves"].size(), 2U);
    EXPECT_EQ(answers["positions"][0]["unique"], false);
    EXPECT_EQ(answers["positions"][1]["unique"], true);
    EXPECT_EQ(answers["positions"][2]["status"], "no_mate");
}

}  // namespace
}  // namespace chuhe::test
