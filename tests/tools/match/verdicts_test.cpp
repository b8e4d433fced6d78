// A match gives no verdict on engines other than those that were asked for.

#include <gtest/gtest.h>

#include <filesystem>

#include "tests/tools/match/mock_matches.h"

namespace chuhe::test {
namespace {

class Verdicts : public testing::Test {
protected:
    /// An engine that can be rebuilt: the mock, with a file of arguments in the folder.
    Verdicts() { build("engine", "name=One"); }

    void build(const std::string& file, const std::string& arguments) const {
        folder_.write(file, arguments + '\n');
    }

    [[nodiscard]] std::string script(const std::string& more = "") const {
        return "cmd='" CHUHE_MOCK_ENGINE "' args=from=engine dir='" + folder_ / "" + "' " + more;
    }

    [[nodiscard]] Arguments kept(const std::string& games, const std::string& more = "") const {
        return Arguments{"match", "--engine", script(more), "--depth", "1", "--maxmoves", "2"} +
               mock_engine("") + Arguments{"--random-plies", "1",       "--games", games, "--out",
                                           folder_ / "out",  "--resume"};
    }

    /// Expects that each command that runs an engine refuses this one, with `cause`.
    void expect_refusals(const std::string& engine, const std::string& cause) const {
        folder_.write("game.pgn", "1. h2e2");
        for (const Arguments& command : std::vector<Arguments>{
                 {"match", "--engine", "name=B", "--sprt", "elo1=5", "--games", "2"},
                 {"tune", "--param", "name=Move Overhead start=5 min=0 max=9", "--games", "2"},
                 {"annotate", folder_ / "game.pgn"},
                 {"serve", "--port", "0"}}) {
            EXPECT_TRUE(refuses(command + Arguments{"--engine", engine}, cause))
                << command[0] << ' ' << engine;
        }
    }

    const ScratchFolder folder_;
};

TEST_F(Verdicts, AnOptionThatIsNotTakenRefusesTheRun) {
    build("engine", "best.Nerve=0");
    expect_refusals(script("option.Hsah=1"), "lists no option 'Hsah'");
    expect_refusals(script("option.Threads=2"), "lists no option 'Threads'");
    expect_refusals(script("option.Nerve=501"), "-500 to 500");
    expect_refusals(script("option.Style=Mad"), "Calm, Very Wild");
    expect_refusals(script("option.Weights=absent.bin"), "Failed to open absent.bin");
    output_of(kept("1", "option.Hash=64 option.Threads=1"));
}

TEST_F(Verdicts, ChuheIsHeardInEachProtocolWhenItCannotUseAFile) {
    folder_.write("junk", "This is neither a network nor a book.");
    const Arguments match{"match",    "--depth", "1",       "--each", "dir='" + folder_ / "" + "'",
                          "--engine", "",        "--engine"};
    for (const std::string words :
         {"proto=uci option.EvalFile=absent.nnue", "proto=uci option.BookFile=junk",
          "proto=ucci option.EvalFile=junk", "proto=ucci option.bookfiles=junk",
          "proto=xboard option.EvalFile=absent.nnue", "proto=xboard option.BookFile=junk"}) {
        EXPECT_TRUE(refuses(match + Arguments{"cmd='" CHUHE_PROGRAM "' " + words}, "it answered"))
            << words;
    }
}

TEST_F(Verdicts, AnEngineThatCannotMoveRefusesTheRun) {
    build("engine", "at=1 vice=excuse");
    expect_refusals(script(), "'no weights', 'give a path', 'bye'");
    for (const std::string vice : {"crash", "illegal", "none", "resign"}) {
        build("engine", "at=1 vice=" + vice);
        EXPECT_TRUE(refuses(kept("2"), "cannot make a move")) << vice;
        EXPECT_TRUE(refuses(kept("2", "rankbase=0 letters=NB"), "cannot make a move")) << vice;
    }
    // This one plays to a depth, and dies of a clock.
    build("engine", "clock=no");
    EXPECT_TRUE(refuses(kept("2", "tc=10"), "cannot make a move"));
    EXPECT_FALSE(std::filesystem::exists(folder_ / "out"));
}

TEST_F(Verdicts, ARebuiltEngineGoesOnOnlyWhenAllowedAndTheReportSaysSo) {
    const nlohmann::json first = document_of(kept("2"));
    EXPECT_TRUE(first["changed_engines"].empty());
    build("engine", "name=Two");
    EXPECT_EQ(document_of(kept("2")), first);
    EXPECT_TRUE(refuses(kept("4"), "--allow-changed-engine"));
    EXPECT_EQ(document_of({"merge", folder_ / "out"}), first);

    EXPECT_TRUE(holds_text(output_of(kept("4") + Arguments{"--allow-changed-engine"}),
                           "more than one program of: One"));
    EXPECT_EQ(document_of(kept("6"))["changed_engines"].dump(), R"(["One"])");
    EXPECT_EQ(document_of({"merge", folder_ / "out"})["changed_engines"].size(), 1U);
}

TEST_F(Verdicts, TheFilesThatOptionsNameArePartOfAnEngine) {
    for (const std::string file : {"weights.bin", "other.bin"}) {
        const std::string option = file == "weights.bin" ? "" : "option.Weights=" + file;
        std::filesystem::remove_all(folder_ / "out");
        folder_.write(file, "old");
        output_of(kept("1", option));
        folder_.write(file, "new");
        EXPECT_TRUE(refuses(kept("2", option), "--allow-changed-engine")) << file;
        folder_.write(file, "old");
        output_of(kept("2", option));
    }
}

TEST_F(Verdicts, AFileThatAnEngineWritesIsNoPartOfIt) {
    folder_.write("own.log", "");
    output_of(kept("1", "option.Weights=own.log restart=on"));
    output_of(kept("3", "option.Weights=own.log restart=on"));
}

TEST_F(Verdicts, AnEngineThatIsRebuiltDuringARunEndsIt) {
    // The opponent's third start, for game 1, stands in for the build.
    const Finished run =
        run_chuhe({"match", "--each", script("proto=uci restart=on depth=1"), "--engine", "",
                   "--engine", "args=rebuilds=engine", "--maxmoves", "1"});
    EXPECT_EQ(run.ending, "exit status 2");
    EXPECT_TRUE(holds_text(run.errors, "engine has changed during the run"));
}

TEST_F(Verdicts, ShardsOfTwoBuildsAreMergedOnlyWhenAllowed) {
    for (const std::string shard : {"1", "2"}) {
        build("engine", "build=" + shard);
        output_of(kept("4") + Arguments{"--shard", shard + "/2"});
        std::filesystem::rename(folder_ / "out", folder_ / shard);
    }
    const Arguments merge{"merge", folder_ / "1", folder_ / "2"};
    EXPECT_TRUE(refuses(merge, "another program"));
    EXPECT_EQ(document_of(merge + Arguments{"--allow-changed-engine"})["changed_engines"].size(),
              1U);
}

TEST_F(Verdicts, NoNameSteersTheTerminal) {
    const std::string hostile = "\x1b[2J\xC2\x9B";
    build("engine", "'name=a" + hostile + "' 'best.b" + hostile + "=50'");
    const Arguments quick{"--depth", "1", "--maxmoves", "1",
                          "--games", "2", "--log",      "/dev/stderr"};
    for (const Arguments& command :
         {quick + Arguments{"--engine", script(), "--engine", "name=c" + hostile},
          quick + Arguments{"--engine", script("option.d" + hostile + "=1"), "--engine", ""},
          quick + Arguments{"--engine", script(), "--param", "name=b" + hostile}}) {
        const Finished run = run_chuhe(
            Arguments{command.at(command.size() - 2) == "--param" ? "tune" : "match"} + command);
        EXPECT_TRUE(holds_text(run.output + run.errors, "[2J"));
        EXPECT_EQ((run.output + run.errors).find_first_of("\x1b\x9B"), std::string::npos);
    }
}

}  // namespace
}  // namespace chuhe::test
