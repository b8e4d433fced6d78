// `perft`, and `bench` and `merge` where they count.
#include <algorithm>
#include <filesystem>

#include "bitboard/fen.h"
#include "tests/support/process_watch.h"
#include "tests/tools/cli/program.h"

namespace chuhe::test {
namespace {

using nlohmann::json;

std::string mock_words(const std::string& settings) {
    return "cmd='" CHUHE_MOCK_ENGINE "' args='" + settings + "'";
}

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

TEST(PerftCommand, ASuiteIsCheckedToTheDepthGiven) {
    const ScratchFolder folder;
    const std::string start{kStartFen};
    const Arguments check{"perft", "2", "--suite", folder / "suite"};
    folder.write("suite", start + " ;D1 44 ;D2 1921 ;D3 79666\n" + start + "\n");
    const json document = document_of(check, 1);
    EXPECT_EQ(document.at("checked"), 2);
    EXPECT_EQ(document.at("wrong"), 1);
    EXPECT_EQ(document.at("unchecked"), 1);
    EXPECT_EQ(document.at("nodes"), 44 + 1920 + 1920);

    folder.write("suite", start + " ;D1 45\n" + start + " ;D1 many\n");
    EXPECT_TRUE(refuses(check, "suite:2"));
    folder.write("suite", start + " ;D3 79666\n");
    EXPECT_TRUE(refuses(check, "no count at depth 2 or less"));
}

TEST(PerftCommand, ReadsTheSuitesThatItWrites) {
    const ScratchFolder folder;
    const std::string path = folder / "rules.epd";
    output_of({"perft", "2", "--write-suite", path});
    const auto lines = std::ranges::count(folder.read("rules.epd"), '\n');
    EXPECT_TRUE(
        folder.read("rules.epd").starts_with(std::string{kStartFen} + " ;D1 44 ;D2 1920 ;id"));
    EXPECT_TRUE(
        holds_text(folder.read("rules.epd"), "\"Black: a soldier does not check backwards\"\n"));
    EXPECT_TRUE(holds_text(output_of({"perft", "2", "--suite", path}),
                           "Counts checked: " + std::to_string(2 * lines) + ", wrong: 0"));
    EXPECT_TRUE(
        refuses({"perft", "1", "--suite", path, "--write-suite", path}, "this run reads it"));

    output_of({"perft", "1", "--moves", "h2e2", "--write-suite", path});
    EXPECT_TRUE(folder.read("rules.epd").ends_with("/1C2C4/9/RNBAKABNR b - - 0 1 ;D1 45\n"));

    folder.write("printed",
                 output_of({"perft", "1", "--moves", "h2e2", "--write-suite", "/dev/stdout"}));
    EXPECT_EQ(document_of({"perft", "1", "--suite", folder / "printed"}).at("nodes"), 45);
    folder.write("bare", std::string{kStartFen} + "\n");
    folder.write("printed", output_of({"perft", "2", "--suite", folder / "bare"}));
    EXPECT_EQ(document_of({"perft", "2", "--suite", folder / "printed"}).at("checked"), 1);
}

TEST(PerftCommand, AComparisonChecksASuiteAndKeepsToItsDepths) {
    const ScratchFolder folder;
    const Arguments compare{"perft", "9", "--suite", folder / "suite", "--against", CHUHE_PROGRAM};
    folder.write("suite", std::string{kStartFen} + " ;D1 44 ;D2 1920\n");
    const json document = document_of(compare);
    EXPECT_EQ(document.at("depth"), 2);
    EXPECT_EQ(document.at("checked"), 2);
    folder.write("suite", std::string{kStartFen} + " ;D1 43\n");
    EXPECT_TRUE(holds_text(output_of(compare, 1), "depth 1 gives 44, but the file says 43"));
}

TEST(PerftCommand, NamesTheMoveThatAnotherProgramLacks) {
    EXPECT_TRUE(holds_text(
        output_of({"perft", "3", "--moves", "a0a1", "--against", mock_words("perft=timid")}, 1),
        "Missing: b7b0 is legal"));
}

TEST(PerftCommand, NamesCannotSteerTheTerminal) {
    const ScratchFolder folder;
    folder.write("a\x1b[2J", std::string{kStartFen} + " ;D1 43 ;id \"b\u009b2J\"\n");
    const Arguments check{"perft", "1", "--suite", folder / "a\x1b[2J"};
    EXPECT_TRUE(holds_text(output_of(check, 1), "a\\x1b[2J:1"));
    const std::string text = output_of(
        check + Arguments{"--against", mock_words("perft=legless") + " name=c\x1b[2J"}, 1);
    EXPECT_TRUE(holds_text(text, "Rule:    b\\xc2\\x9b2J"));
    EXPECT_EQ(text.find('\x1b'), std::string::npos);
}

TEST(PerftCommand, SaysThatAMoveLineCannotBeRead) {
    const ScratchFolder folder;
    folder.write("peer", "#!/bin/sh\n'" CHUHE_MOCK_ENGINE
                         "' speaks=perftree perft=right \"$@\" | sed 's/ / - /'\n");
    std::filesystem::permissions(folder / "peer", std::filesystem::perms::owner_all);
    const std::string words = "cmd='" + folder / "peer" + "' proto=perftree";
    for (const std::string dialect : {"", " rankbase=0 letters=NB"}) {
        EXPECT_TRUE(refuses({"perft", "1", "--against", words + dialect}, " - 1'"));
    }
}

TEST(PerftCommand, SaysWhyAMoveIsExtraAndWhereAProgramCrashes) {
    EXPECT_TRUE(holds_text(output_of({"perft", "1", "--against", mock_words("perft=legless")}, 1),
                           "its leg on c0 is blocked"));
    EXPECT_TRUE(
        holds_text(output_of({"perft", "2", "--fen", "3k3n1/9/9/9/9/9/9/4C4/9/4K4 b", "--against",
                              mock_words("perft=crash speaks=perftree") + " proto=perftree"},
                             1),
                   "FEN:     3k5/9/6n2/9/9/9/9/4C4/9/4K4 w"));
}

TEST(PerftCommand, ASuiteWithoutCountsSaysThatNothingWasChecked) {
    const ScratchFolder folder;
    folder.write("suite", std::string{kStartFen} + "\n" + std::string{kStartFen});
    const Finished run = run_chuhe({"perft", "1", "--suite", folder / "suite", "--json"});
    EXPECT_TRUE(holds_text(run.errors, "nothing was checked"));
    EXPECT_EQ(json::parse(run.output).at("counts").at(1).at("nodes"), 44);
}

TEST(BenchCommand, RacesOtherProgramsAndChecksThem) {
    const ScratchFolder folder;
    folder.write("suite", "3k3n1/9/9/9/9/9/9/4C4/9/4K4 b\n");
    const Arguments race{"bench",
                         "--perft-depth",
                         "2",
                         "--rounds",
                         "1",
                         "--suite",
                         folder / "suite",
                         "--against",
                         mock_words("perft=right name=Right")};
    const json document = document_of(
        race + Arguments{"--against", mock_words("perft=miscounts") + " name=<Wrong>", "--against",
                         mock_words("perft=crash"), "--chart", folder / "chart.svg"},
        1);
    const json& engines = document.at("engines");
    EXPECT_EQ(engines.at(0).at("name"), "Right");
    EXPECT_EQ(engines.at(0).at("wrong"), 0);
    EXPECT_EQ(engines.at(1).at("wrong"), 1);
    EXPECT_TRUE(engines.at(2).at("nps").is_null());
    EXPECT_EQ(engines.at(2).at("difference").at("moves"), json::array({"h9g7"}));
    EXPECT_TRUE(holds_text(folder.read("chart.svg"), "&#60;Wrong&#62;"));

    const Finished with_boards = run_chuhe(race + Arguments{"--boards"});
    EXPECT_TRUE(holds_text(with_boards.output, "\nRight       program"));
    EXPECT_TRUE(holds_text(with_boards.output, "times that of Right."));
    EXPECT_TRUE(refuses(race + Arguments{"--threads", "2"}, "play no part in a race"));
    EXPECT_TRUE(refuses(race + Arguments{"--chart", folder / "./suite"}, "this run reads it"));
    EXPECT_TRUE(refuses({"bench", "--rounds", "2"}, "--against"));
}

TEST(BenchCommand, TimesAProgramsCountAndGivesOurSpeedOverIt) {
    const ScratchFolder folder;
    folder.write("suite", std::string{kStartFen} + "\n");
    folder.write("slow", "#!/bin/sh\n[ $1 = 1 ] || sleep 1\nexec '" CHUHE_MOCK_ENGINE
                         "' speaks=perftree perft=right \"$@\"\n");
    std::filesystem::permissions(folder / "slow", std::filesystem::perms::owner_all);
    const json document =
        document_of({"bench", "--perft-depth", "2", "--rounds", "1", "--suite", folder / "suite",
                     "--against", "cmd='" + folder / "slow" + "' proto=perftree"});
    // It sleeps for a second over 1920 nodes. The bounds leave room for a busy machine.
    const double speed = document.at("engines").at(0).at("nps");
    EXPECT_LT(speed, 1920 / 0.5);
    EXPECT_GT(speed, 1920 / 10.0);
    const double ratio = document.at("engines").at(0).at("ratio");
    EXPECT_NEAR(ratio * speed / document.at("nps").get<double>(), 1, 0.01);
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
    send(Signal::Interrupt, process.id());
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
    for (const std::string event : {"bulk", "no_bulk", "search"}) {
        std::vector<double> mailboxes;
        for (const json& board : document.at("boards")) {
            if (board.at("kind") == "mailbox") {
                mailboxes.push_back(board.at(event + "_nps"));
            }
        }
        ASSERT_GE(mailboxes.size(), 5U);
        for (const json& board : document.at("boards")) {
            const double ratio = board.at(event + "_ratio");
            const double speed = board.at(event + "_nps");
            EXPECT_NEAR(ratio * std::ranges::max(mailboxes) / speed, 1, 0.01) << event;
        }
    }
    EXPECT_TRUE(refuses({"bench", "--boards", "--ablate"}, "not both"));
}

}  // namespace
}  // namespace chuhe::test
