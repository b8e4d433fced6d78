// What a test of engines relies on: honest counts, a run that can be watched and extended, and no
// loss that was not played.

#include <gtest/gtest.h>

#include <set>
#include <sstream>
#include <thread>

#include "tests/support/process_watch.h"
#include "tests/tools/match/mock_matches.h"

namespace chuhe::test {
namespace {

/// The second engine resigns every game.
Arguments one_sided_match() {
    return Arguments{"match", "--depth", "1", "--each", "proto=uci rankbase=0 letters=NB"} +
           mock_engine("name=Good") + mock_engine("name=Bad args=best.Nerve=400");
}

TEST(Repeats, DoubledOpeningsAreDroppedAndRepeatedPairsCountOnce) {
    const ScratchFolder folder;
    folder.write("book", two_ply_book(3) + two_ply_book(2));
    const Arguments match =
        one_sided_match() + Arguments{"--openings", folder / "book", "--rounds", "5"};
    const Finished run = run_chuhe(match);
    EXPECT_TRUE(holds_text(run.errors, "the position of another: 2"));
    EXPECT_TRUE(holds_text(run.errors, "run out after round 3"));
    EXPECT_TRUE(holds_text(run.output, "left out of the statistics: 2"));
    const nlohmann::json document = document_of(match);
    EXPECT_EQ(document["wins"], 10);
    EXPECT_EQ(document["pentanomial"].dump(), "[0,0,0,0,3]");
    EXPECT_EQ(document["repeated_pairs"], 2);
}

TEST(Repeats, DecideNoSprtAndEndIt) {
    const ScratchFolder folder;
    folder.write("book", two_ply_book(2));
    const Arguments match =
        one_sided_match() + Arguments{"--openings", folder / "book", "--sprt", "elo1=200"};
    const nlohmann::json document = document_of(match + Arguments{"--out", folder / "out"});
    EXPECT_EQ(document["sprt"]["decision"], "undecided");
    EXPECT_EQ(document["games"].size(), 24U);
    EXPECT_EQ(document_of({"merge", folder / "out"}), document);
    EXPECT_TRUE(holds_text(output_of(match + Arguments{"--strict"}, 1), "needs more openings"));
}

TEST(LiveResults, ComeEverySoManyGamesWithoutATerminal) {
    const ScratchFolder folder;
    folder.write("book", two_ply_book(10));
    const Arguments match = one_sided_match() + Arguments{"--openings", folder / "book", "--games",
                                                          "20",         "--sprt",        "elo1=1"};
    const std::string errors = run_chuhe(match).errors;
    EXPECT_TRUE(holds_text(errors, "10/20 games: +10 =0 -0, Elo n/a, LLR 0.02 (-2.94, 2.94)\n"));
    EXPECT_EQ(std::ranges::count(errors, '\n'), 2);
    EXPECT_EQ(run_chuhe(match + Arguments{"--rating-interval", "0"}).errors, "");
}

TEST(Strict, FailsOnAForfeitAndOnAnSprtThatIsNotPassed) {
    const ScratchFolder folder;
    folder.write("book", two_ply_book(50));
    const Arguments strict{"--openings", folder / "book", "--strict"};
    output_of(one_sided_match() + strict + Arguments{"--sprt", "elo1=200"});
    const Arguments reversed =
        Arguments{"match", "--depth", "1"} + mock_engine("args=best.Nerve=400") + mock_engine("");
    EXPECT_TRUE(holds_text(output_of(reversed + strict + Arguments{"--sprt", "elo1=200"}, 1),
                           "H0 accepted"));

    const Arguments forfeiting = Arguments{"match", "--depth", "1", "--out", folder / "out"} +
                                 mock_engine("args=vice=illegal") + mock_engine("");
    EXPECT_EQ(document_of(forfeiting + strict, 1)["forfeits"], 2);
    output_of({"merge", folder / "out"});
    output_of({"merge", folder / "out", "--strict"}, 1);
}

TEST(Extending, GivesTheGamesOfOneLongRun) {
    const ScratchFolder folder;
    const Arguments kept{"--out", folder / "out", "--resume"};
    output_of(short_match("3") + kept);
    const std::string journal = folder.read("out/journal.tsv");
    const std::string unbroken = output_of(short_match("8"));
    EXPECT_EQ(output_of(short_match("8") + kept), unbroken);
    EXPECT_TRUE(folder.read("out/journal.tsv").starts_with(journal));
    EXPECT_EQ(output_of({"merge", folder / "out", "--json"}), unbroken);
    EXPECT_TRUE(refuses(short_match("6") + kept, "not shrink"));

    const Arguments third =
        mock_engine("name=C") + Arguments{"--out", folder / "three", "--resume"};
    output_of(short_match("1") + third);
    EXPECT_TRUE(refuses(short_match("2") + third, "even number"));
}

TEST(PartialMerge, CountsWhatIsFinished) {
    const ScratchFolder folder;
    output_of(short_match("12") + Arguments{"--shard", "2/2", "--out", folder / "out"});
    const std::string journal = folder.read("out/journal.tsv");
    folder.write("out/journal.tsv", journal.substr(0, journal.size() - 5));
    const nlohmann::json document = document_of({"merge", folder / "out", "--partial"});
    EXPECT_EQ(document["complete"], false);
    ASSERT_EQ(document["games"].size(), 5U);
    EXPECT_EQ(document["games"][0]["number"], 3);
    EXPECT_EQ(folder.read("out/journal.tsv").size(), journal.size() - 5);

    output_of({"perft", "4", "--shard", "1/2", "--out", folder / "perft"});
    const nlohmann::json count = document_of({"merge", folder / "perft", "--partial"});
    EXPECT_EQ(count["complete"], false);
    EXPECT_GT(count["nodes"], 0);
}

TEST(Scheduler, ASignalThatReachesAnEngineFirstIsNoCrash) {
    const ScratchFolder folder;
    os::ChildProcess process{
        {CHUHE_PROGRAM,
         Arguments{"match", "--engine", "", "--depth", "1", "--random-plies", "0", "--out", "out"} +
             mock_engine("proto=uci rankbase=0 letters=NB args='vice=hang at=2 idfile=id'"),
         folder / ""}};
    ASSERT_TRUE(eventually([&] { return folder.read("id").ends_with('\n'); }));
    send(Signal::Terminate, std::stoi(folder.read("id")));
    std::this_thread::sleep_for(std::chrono::milliseconds{30});
    send(Signal::Terminate, process.id());
    EXPECT_EQ(finish(process).ending, "exit status 1");
    EXPECT_EQ(folder.read("out/journal.tsv"), "");
}

TEST(Scheduler, ALowSoftLimitOfDescriptorsIsRaised) {
    const ScratchFolder folder;
    folder.write("book", two_ply_book(8));
    os::ChildProcess process{
        {"sh",
         Arguments{"-c", R"(ulimit -Sn 12; exec "$@")", "sh", CHUHE_PROGRAM} + one_sided_match() +
             Arguments{"--openings", folder / "book", "--games", "16", "--concurrency", "4"}}};
    const Finished run = finish(process);
    EXPECT_EQ(run.ending, "exit status 0") << run.errors;
}

TEST(Selfplay, RefusesAJournalFromAnotherSeed) {
    const ScratchFolder folder;
    const auto selfplay = [&folder](const std::string& seed) {
        return Arguments{"selfplay", "--depth", "1", "--maxmoves", "1", "--random-plies", "1"} +
               Arguments{"--seed", seed, "--out", folder / seed, "--resume"};
    };
    output_of(selfplay("1"));
    output_of(selfplay("2"));
    folder.write("2/journal.tsv", folder.read("1/journal.tsv"));
    EXPECT_TRUE(refuses(selfplay("2"), "journal.tsv:1: "));
}

TEST(Fastchess, CommandLinesWorkOrSayWhatToWrite) {
    const ScratchFolder folder;
    folder.write("a book", two_ply_book(5));
    const Arguments engines{"-engine",      std::string{"cmd="} + CHUHE_MOCK_ENGINE,
                            "name=New a=b", "-engine",
                            "name=Old",     "option.Move Overhead=5",
                            "-each",        "depth=1"};
    const Arguments line =
        engines + Arguments{"-rounds", "3", "-games", "2", "-repeat", "-recover"} +
        Arguments{"-openings", "file=" + folder / "a book", "format=epd", "order=random"} +
        Arguments{"-srand", "4", "-maxmoves", "2", "-sprt", "elo0=-2", "elo1=3"} +
        Arguments{"-pgnout", "file=" + folder / "out.pgn", "notation=san"};
    const nlohmann::json document = document_of(Arguments{"match"} + line);
    EXPECT_EQ(document["games"].size(), 6U);
    EXPECT_EQ(document["games"][0]["red"], "New a=b");
    EXPECT_EQ(document["games"][0]["opening_plies"], 2);
    EXPECT_EQ(document["sprt"]["elo0"], -2);
    EXPECT_TRUE(holds_text(folder.read("out.pgn"), "[Round \"3\"]"));

    EXPECT_TRUE(refuses(line, "name a new file"));
    EXPECT_TRUE(refuses(engines + Arguments{"-concurrency", "0"}, "games to play at once"));
    EXPECT_TRUE(refuses(engines + Arguments{"-games", "100"}, "--games N"));
    EXPECT_TRUE(refuses(engines + Arguments{"-config", "file=config.json"}, "--out DIR --resume"));
}

TEST(BookOpenings, AreDistinctInRangeAndRepeatable) {
    const ScratchFolder folder;
    const Arguments make{"book", "openings", "--count", "6",       "--plies",
                         "3",    "--nodes",  "500",     "--score", "-150..-40"};
    output_of(make + Arguments{"-o", folder / "a.epd"});
    output_of(make + Arguments{"-o", folder / "b.epd", "--threads", "2"});
    output_of(make + Arguments{"-o", folder / "c.epd", "--seed", "2"});
    EXPECT_EQ(folder.read("a.epd"), folder.read("b.epd"));
    EXPECT_NE(folder.read("a.epd"), folder.read("c.epd"));
    std::set<std::string> positions;
    std::istringstream lines{folder.read("a.epd")};
    for (std::string fen; std::getline(lines, fen);) {
        positions.insert(fen.substr(0, fen.find(" b ")));
        // Black is to move, so the search's score has the other sign.
        const int score =
            document_of({"search", "--fen", fen, "--nodes", "500", "--hash", "1"})["score"];
        EXPECT_TRUE(score >= 40 && score <= 150) << fen << ": " << score;
    }
    EXPECT_EQ(positions.size(), 6U);
}

TEST(BookOpenings, ComeFromGamesAndSayWhenTheyRunOut) {
    const ScratchFolder folder;
    folder.write(
        "games.txt",
        "h2e2 h9g7 b0c2 i9h9\nb0c2 h9g7 h2e2 g6g5\nc3c4 g6g5 b0c2\n3k5/9/9/9/9/9/9/9/R8/4K4 w\n");
    const Arguments make{"book",    "openings", folder / "games.txt", "--plies", "3",
                         "--nodes", "2000"};
    const Finished run = run_chuhe(make + Arguments{"-o", folder / "book.pgn"});
    EXPECT_TRUE(
        holds_text(run.errors, "found 2 of 1000 openings with a score in -200..200, among 3"));
    EXPECT_EQ(document_of({"convert", folder / "book.pgn"})["games"].at(1)["moves"].size(), 3U);

    EXPECT_TRUE(refuses(make + Arguments{"-o", folder / "none", "--score", "900..999"}, "found 0"));
    EXPECT_FALSE(std::filesystem::exists(folder / "none"));
    EXPECT_TRUE(refuses(make + Arguments{"-o", folder / "none", "--score", "9..1"}, "LOW..HIGH"));
    EXPECT_TRUE(refuses(make + Arguments{"-o", folder / "games.txt"}, "games.txt"));
}

}  // namespace
}  // namespace chuhe::test
