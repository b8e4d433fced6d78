// Which files a command may write, and what becomes of older ones.
#include <gtest/gtest.h>

#include "tests/tools/jobs/commands/workplace.h"

namespace chuhe::test {
namespace {

namespace fs = std::filesystem;

class Targets : public testing::Test, public Workplace {
protected:
    void expect_refusal(const std::string& line, std::string_view cause) const {
        const auto older = files();
        EXPECT_TRUE(holds_text(run(line, 2), cause)) << line;
        EXPECT_TRUE(files() == older) << line;
    }

    void expect_refusals_to_write_old_games_as(const std::string& name) const {
        for (const std::string& line :
             {selfplay_ + "--game old.pgn --pgn ", selfplay_ + "--openings old.pgn --log ",
              std::string{"chuhe annotate old.pgn --chart "},
              std::string{"chuhe annotate <old.pgn --chart "},
              std::string{"chuhe convert old.pgn --to fen -o "}}) {
            expect_refusal(line + name, "this run reads it");
        }
    }

    const std::string selfplay_ = fmt::format("chuhe selfplay{} ", kQuickGames);
};

TEST_F(Targets, AnInputIsRefusedUnderAnyName) {
    fs::create_hard_link(*this / "old.pgn", *this / "hard.pgn");
    for (const std::string name : {"old.pgn", "./old.pgn", "hard.pgn"}) {
        expect_refusals_to_write_old_games_as(name);
    }
    expect_refusal("chuhe convert old.pgn >>old.pgn", "this run reads");
    expect_refusal(selfplay_ + "--pgn both --log ./both", "named for two outputs");
    expect_refusal("chuhe annotate old.pgn -o both --chart both", "named for two outputs");
}

TEST_F(Targets, AnInputIsRefusedBehindASymbolicLink) {
    run("ln -s old.pgn soft.pgn && " + selfplay_ + "--out work && ln -s work/journal.tsv j");
    expect_refusals_to_write_old_games_as("soft.pgn");
    expect_refusal("chuhe convert old.pgn -o /dev/stdout >>old.pgn", "this run reads");
    expect_refusal("chuhe merge work --pgn j", "this run reads");
}

TEST_F(Targets, AFileThatIsRewrittenKeepsItsOlderBytesBesideIt) {
    const std::string notes = "My notes\n[RedElo \"2700\"]\n1. C2.5! H8+7\n% private\n1-0\n";
    write("x.txt", notes);
    EXPECT_TRUE(holds_text(run("chuhe annotate x.txt --depth 1 -o x.txt"), "is in x.txt.bak"));
    EXPECT_EQ(read("x.txt.bak"), notes);
    const std::string annotated = read("x.txt");
    EXPECT_TRUE(holds_text(run("chuhe convert --to xqf -o x.txt x.txt"), "is in x.txt-2.bak"));
    EXPECT_EQ(read("x.txt-2.bak"), annotated);
    EXPECT_EQ(read("x.txt.bak"), notes);
    EXPECT_TRUE(read("x.txt").starts_with("XQ"));
    fs::create_directory(*this / "mine");
    for (const std::string name : {"x.txt", "x.txt.bak", "x.txt-2.bak"}) {
        fs::rename(*this / name, *this / ("mine/" + name));
    }
    EXPECT_TRUE(holds_text(run("chuhe convert mine -o y.pgn"), "hold no games: 2"));
}

TEST_F(Targets, AFileThatIsTheStandardInputKeepsItsBytes) {
    os::ChildProcess process{launch("chuhe convert --to xqf -o old.pgn <old.pgn")};
    const Finished rewriting = finish(process);
    // Windows does not let a file be replaced while the shell has it open.
    const bool is_replaced = rewriting.ending == "exit status 0";
    EXPECT_TRUE(
        holds_text(rewriting.errors, is_replaced ? "is in old.pgn.bak" : "is in old.partial.pgn"));
    EXPECT_EQ(read(is_replaced ? "old.pgn.bak" : "old.pgn"), kOlderGame);
    EXPECT_TRUE(read(is_replaced ? "old.pgn" : "old.partial.pgn").starts_with("XQ"));
    EXPECT_EQ(files().size(), 3U);
}

TEST_F(Targets, AFileWithABadGameIsNotRewritten) {
    const std::string games = std::string{kShortGame} + "[Red \"b\"]\n1. h2e2 e5e4 *\n";
    write("x.pgn", games);
    EXPECT_TRUE(holds_text(run("chuhe convert -o x.pgn <x.pgn", 2),
                           "x.pgn is left as it was; what was finished is in x.partial"));
    EXPECT_EQ(read("x.pgn"), games);
    EXPECT_EQ(games_in("x.partial.pgn"), 1U);
}

TEST_F(Targets, AMissingInputKeepsTheOlderFile) {
    EXPECT_TRUE(holds_text(run("chuhe convert all.pgn missing.pgn -o old.pgn", 2),
                           "is in old.partial.pgn"));
    EXPECT_EQ(read("old.pgn"), kOlderGame);
    EXPECT_EQ(games_in("old.partial.pgn"), kGames);
}

TEST_F(Targets, AnOlderFileKeepsItsPermissionsAndItsSymbolicLink) {
    run("chmod 600 old.pgn && ln -s old.pgn link.pgn && chuhe convert all.pgn -o link.pgn");
    EXPECT_EQ(games_in("old.pgn"), kGames);
    EXPECT_TRUE(fs::is_symlink(*this / "link.pgn"));
    EXPECT_EQ(fs::status(*this / "old.pgn").permissions(),
              fs::perms::owner_read | fs::perms::owner_write);
}

TEST_F(Targets, ACompleteResultTakesTheOlderFilesPlace) {
    run(selfplay_ + "--games 2 --pgn old.pgn");
    EXPECT_EQ(games_in("old.pgn"), 2U);
    run(selfplay_ + "--games 1 --shard 2/2 --pgn old.pgn");
    EXPECT_EQ(read("old.pgn"), "");
    EXPECT_EQ(files().size(), 2U);
}

TEST_F(Targets, AFolderWithOthersFilesIsRefused) {
    run("mkdir mine && chuhe-train generate --nodes 20 --games 32 --out data");
    write("mine/games.pgn", kOlderGame);
    write("mine/network.nnue", "\n");
    expect_refusal(selfplay_ + "--out mine", "games.pgn is not from this run");
    expect_refusal(selfplay_ + "--out mine --resume", "games.pgn is not from this run");
    expect_refusal("chuhe-train fit data --out mine", "network.nnue is not from this run");
}

TEST_F(Targets, APolicyReplacesOnlyAPolicy) {
    run("chuhe-train generate --nodes 20 --games 32 --out data/shard");
    expect_refusal("chuhe-train policy data --out data/shard/journal.tsv", "not a Chuhe policy");
    run("chuhe-train policy data --out policy.bin && chuhe-train policy data --out policy.bin");
    EXPECT_TRUE(read("policy.bin").starts_with("CHUHEPOL"));
}

TEST_F(Targets, StandardOutputIsAddedToUnderAnyName) {
    run("chuhe convert all.pgn -o /dev/stdout >>new.pgn && "
        "chuhe convert all.pgn -o /dev/fd/3 3>>new.pgn && " +
        selfplay_ + "--pgn /dev/stderr 2>>new.pgn");
    EXPECT_EQ(games_in("new.pgn"), (2 * kGames) + 1);
}

TEST_F(Targets, TwoRunsShareAFolder) {
    const std::string line = "chuhe convert all.pgn -o out/";
    os::ChildProcess other{launch(line)};
    run(line);
    EXPECT_EQ(finish(other).ending, "exit status 0");
    EXPECT_EQ(games_in("out"), 2 * kGames);
}

TEST_F(Targets, FurtherXqfGamesAreWhereTheWarningSays) {
    write("x-2.xqf", "older");
    EXPECT_TRUE(holds_text(run("chuhe convert old.pgn old.pgn -o x.xqf"), "go to x-3.xqf"));
    EXPECT_EQ(read("x-2.xqf"), "older");
    EXPECT_EQ(read("x-3.xqf"), read("x.xqf"));
}

TEST_F(Targets, AClosedPipeLosesNoGames) {
    // The pipe's only reader is gone before the command starts.
    const std::string closed = "rm -f p; mkfifo p; exec 4>&1 3<>p >p 3<&-; rm p; ";
    EXPECT_TRUE(holds_text(run(closed + "chuhe annotate all.pgn --depth 1 --json -o old.pgn", 2),
                           "cannot write to standard output: Broken pipe"));
    EXPECT_EQ(games_in("old.pgn"), kGames);
    EXPECT_TRUE(holds_text(run(closed + selfplay_ + "--games 9 --pgn old.pgn", 2),
                           "is in old.partial.pgn"));
    EXPECT_EQ(games_in("old.pgn"), kGames);
    EXPECT_EQ(games_in("old.partial.pgn"), 1U);
}

TEST_F(Targets, ANameOfAnotherKindIsRefused) {
    for (const std::string name : {"x.svg", "x.JSON", "x.cbr", "x.pgn.gz"}) {
        expect_refusal("chuhe convert old.pgn -o " + name, "another kind of file");
        expect_refusal(selfplay_ + "--pgn " + name, "another kind of file");
    }
    expect_refusal("chuhe annotate old.pgn --chart all.pgn", "another kind of file");
    run("chuhe convert all.pgn --to pgn -o x.svg && chuhe convert all.pgn -o x.txt");
    EXPECT_EQ(games_in("x.svg"), kGames);
    EXPECT_EQ(games_in("x.txt"), kGames);
}

TEST_F(Targets, AFenListHasEveryPositionOfTheMainLines) {
    write("x.pgn",
          "[FEN \"3k5/9/9/r7R/9/9/9/9/9/4K4 w - - 7 30\"]\n30. i6b6 (30. i6a6) a6b6 *\n"
          "[FEN \"3k5/9/9/9/9/9/9/9/9/4K4 b\"]\n*\n");
    run("chuhe convert x.pgn -o x.fen && chuhe convert x.fen --to fen >again");
    EXPECT_EQ(read("x.fen"),
              "3k5/9/9/r7R/9/9/9/9/9/4K4 w - - 7 30\n"
              "3k5/9/9/rR7/9/9/9/9/9/4K4 b - - 8 30\n"
              "3k5/9/9/1r7/9/9/9/9/9/4K4 w - - 0 31\n"
              "3k5/9/9/9/9/9/9/9/9/4K4 b - - 0 1\n");
    EXPECT_EQ(read("again"), read("x.fen"));
    expect_refusal("chuhe annotate x.pgn --to fen", "cannot hold notes");
}

}  // namespace
}  // namespace chuhe::test
