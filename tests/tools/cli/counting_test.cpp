// `perft`, and `bench` and `merge` where they count.
#include <csignal>
#include <filesystem>

#include "bitboard/fen.h"
#include "tests/support/process_watch.h"
#include "tests/tools/cli/program.h"

namespace chuhe::test {
namespace {

using nlohmann::json;

TEST(PerftCommand, CountsInEveryWay) {
    for (const Arguments& flags : {Arguments{}, Arguments{"--threads", "2", "--hash", "1"},
                                   Arguments{"--no-bulk"}, Arguments{"--board", "padded"}}) {
        const json document = document_of(Arguments{"perft", "3"} + flags);
        EXPECT_EQ(document.at("nodes"), 79666);
        EXPECT_GT(document.at("seconds"), 0);
    }
    EXPECT_EQ(document_of({"perft", "1", "--moves", "炮二平五"}).at("nodes"), 45);
    EXPECT_EQ(document_of({"perft", "2", "--stats"}).at("captures"), 72);
    EXPECT_EQ(document_of({"perft", "2", "--divide"}).at("divide").size(), 44U);
    EXPECT_TRUE(holds_text(output_of({"perft", "2", "--divide"}), "\nh2e2: 45\n"));
}

TEST(PerftCommand, AWrongCountInASuiteIsAFailedCheck) {
    const ScratchFolder folder;
    folder.write("suite", std::string{kStartFen} + " ;D1 44 ;D2 1921\n");
    EXPECT_EQ(document_of({"perft", "1", "--suite", folder / "suite"}).at("checked"), 1);
    EXPECT_TRUE(holds_text(output_of({"perft", "2", "--suite", folder / "suite"}, 1),
                           "suite:1: depth 2 gives 1920, but the file says 1921"));
    const Finished contest = run_chuhe({"bench", "--boards", "--suite", folder / "suite"});
    EXPECT_EQ(contest.ending, "exit status 1");
    EXPECT_TRUE(holds_text(contest.errors, "gives 1920 nodes, not 1921"));
}

TEST(PerftCommand, NamesTheMoveThatAnotherProgramLacks) {
    const ScratchFolder folder;
    folder.write("peer", "#!/bin/sh\nexec '" CHUHE_MOCK_ENGINE "' perft=timid\n");
    std::filesystem::permissions(folder / "peer", std::filesystem::perms::owner_all);
    EXPECT_TRUE(holds_text(output_of({"perft", "3", "--against", folder / "peer"}, 1),
                           "Missing: b7b0 is legal"));
    EXPECT_TRUE(document_of({"perft", "3", "--against", CHUHE_PROGRAM}).at("difference").is_null());
}

TEST(PerftCommand, CtrlCKeepsWhatIsFinished) {
    const ScratchFolder folder;
    // Long enough to be interrupted, in subtrees that a sanitized build soon finishes.
#ifdef NDEBUG
    const std::string depth = "6";
#else
    const std::string depth = "5";
#endif
    const Arguments count{"perft", depth, "--out", folder / "out", "--json"};
    os::ChildProcess process{{CHUHE_PROGRAM, count + Arguments{"--no-bulk"}}};
    ASSERT_TRUE(eventually([&] { return !folder.read("out/journal.tsv").empty(); }));
    kill(process.id(), SIGINT);
    const Finished run = finish(process);
    EXPECT_EQ(run.ending, "exit status 1");
    EXPECT_EQ(json::parse(run.output).at("complete"), false);
    EXPECT_GT(json::parse(run.output).at("nodes"), 0);

    EXPECT_TRUE(refuses({"merge", folder / "out"}, "unfinished"));
    EXPECT_TRUE(refuses(count, "--resume"));
    EXPECT_TRUE(refuses(count + Arguments{"--resume", "--moves", "h2e2"}, "other settings"));
}

TEST(PerftCommand, ShardsAreMerged) {
    const ScratchFolder folder;
    for (const std::string shard : {"1", "2"}) {
        output_of({"perft", "3", "--shard", shard + "/2", "--out", folder / shard});
    }
    EXPECT_EQ(document_of({"merge", folder / "2", folder / "1"}).at("nodes"), 79666);
    EXPECT_TRUE(refuses({"merge", folder / "1"}, "shard 2/2 is missing"));
}

TEST(PerftCommand, RefusesBadInput) {
    EXPECT_TRUE(refuses({"perft"}, "DEPTH"));
    EXPECT_TRUE(refuses({"perft", "21"}, "0 to 20"));
    EXPECT_TRUE(refuses({"perft", "20"}, "overflow"));
    EXPECT_TRUE(refuses({"perft", "1", "--threads", "1025"}, "1 to 1024"));
    EXPECT_TRUE(refuses({"perft", "1", "--board", "oak"}, "'oak'"));
    EXPECT_TRUE(refuses({"perft", "1", "--shard", "3/2"}, "3/2"));
    EXPECT_TRUE(refuses({"perft", "1", "--suite", "no-such-file"}, "no-such-file"));
    EXPECT_TRUE(refuses({"perft", "1", "--against", "no-such-engine"}, "no-such-engine"));
}

TEST(BenchCommand, RacesTheBoards) {
    const json document = document_of({"bench", "--boards", "--perft-depth", "2", "--rounds", "1"});
    EXPECT_EQ(document.at("nodes"), 6808);
    int mailboxes = 0;
    for (const json& board : document.at("boards")) {
        EXPECT_TRUE(board.at("name").is_string());
        mailboxes += board.at("kind") == "mailbox" ? 1 : 0;
        for (const char* const key : {"bulk_nps", "no_bulk_nps", "search_nps"}) {
            EXPECT_GT(board.at(key), 0);
        }
    }
    EXPECT_EQ(mailboxes, 5);
    EXPECT_TRUE(refuses({"bench", "--boards", "--ablate"}, "not both"));
}

}  // namespace
}  // namespace chuhe::test
