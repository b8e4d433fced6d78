// Every kind of file that commit ee5019a wrote, opened by today's programs.

#include <algorithm>

#include "support/checksum.h"
#include "tests/released/release.h"

namespace chuhe::test {
namespace {

using nlohmann::json;

class Ee5019a : public ReleasedFiles {
protected:
    Ee5019a() : ReleasedFiles{"ee5019a"} {}
};

constexpr const char* kResumeMatch =
    R"(./chuhe match --engine name=Inner --engine "cmd=./chuhe name=外 option.Hash=1 depth=1" )"
    R"(--nodes 300 --maxmoves 12 --resign "movecount=2 score=90" --games 6 --seed 5 )"
    R"(--draw "movenumber=40 movecount=8 score=10" --out match-unfinished --resume --json)";

TEST_F(Ee5019a, FinishedMatchesMergeToTheSameGames) {
    expect_values_of(folder.read("expected/match-finished.json"),
                     run("./chuhe merge match-finished --pgn all.pgn --json"));
    EXPECT_EQ(folder.read("all.pgn"), folder.read("expected/match-finished.pgn"));
    expect_values_of(folder.read("expected/selfplay.json"), run("./chuhe merge selfplay --json"));
}

TEST_F(Ee5019a, AnUnfinishedMatchKeepsItsGamesAndCompletes) {
    const std::string journal = folder.read("match-unfinished/journal.tsv");
    const std::string torn_pgn = folder.read("match-unfinished/games.pgn");
    const json match = json::parse(run(kResumeMatch));
    EXPECT_EQ(match.at("complete"), true);
    EXPECT_EQ(match.at("changed_engines").dump(), R"(["Inner"])");
    EXPECT_TRUE(folder.read("match-unfinished/manifest.tsv").starts_with("chuhe-work\t3\n"));
    EXPECT_EQ(json::parse(run("./chuhe merge match-unfinished --json")), match);
    const json& games = match.at("games");
    ASSERT_EQ(games.size(), 6U);
    EXPECT_EQ(games[1].at("result"), "red_wins");
    // The journal holds each move's time, so a game that was played again would differ.
    EXPECT_TRUE(folder.read("match-unfinished/journal.tsv").starts_with(journal));
    EXPECT_TRUE(folder.read("match-unfinished/games.pgn").starts_with(torn_pgn));
    // The release stopped in the middle of a pair, whose games must share their opening.
    for (std::size_t ply = 0; ply < 8; ++ply) {
        EXPECT_EQ(games[3].at("moves").at(ply), games[2].at("moves").at(ply));
    }
}

TEST_F(Ee5019a, AnSprtThatRepeatsDecidedKeepsItsGamesAndLosesItsDecision) {
    const json merged = json::parse(run("./chuhe merge match-repeating --json"));
    EXPECT_EQ(merged.at("games").size(), 12U);
    EXPECT_EQ(merged.at("repeated_pairs"), 4);
    EXPECT_EQ(merged.at("sprt").at("decision"), "undecided");

    const std::string manifest = folder.read("match-repeating/manifest.tsv");
    os::ChildProcess process{launch(
        words_of(R"(./chuhe match --engine "name=Deep depth=4" --engine "name=Shallow depth=1" )"
                 R"(--openings doubled.txt --maxmoves 14 --resign "movecount=1 score=150" )"
                 R"(--games 40 --sprt "elo0=0 elo1=200" --out match-repeating --resume --json)"))};
    const Finished refused = finish(process);
    EXPECT_EQ(refused.ending, "exit status 2");
    EXPECT_TRUE(holds_text(refused.errors, "doubled openings were played"));
    EXPECT_EQ(folder.read("match-repeating/manifest.tsv"), manifest);
}

constexpr const char* kResumePerft =
    R"(./chuhe perft 5 --fen "2b1ka3/9/b3N4/4n4/9/9/9/4C4/2p6/2BK5 w" --stats --divide )"
    "--out perft-unfinished --resume --json";

TEST_F(Ee5019a, AHalfDonePerftResumesToTheRightTotal) {
    expect_values_of(folder.read("expected/perft.json"), run(kResumePerft));
    expect_values_of(folder.read("expected/perft.json"),
                     run("./chuhe merge perft-unfinished --json"));
}

TEST_F(Ee5019a, AHalfDonePerftIsNotCountedAgain) {
    // The first subtree has 4012 leaves. Only a run that trusts the journal finds one more.
    const std::string forged = "0\tc0a2 a7c5\t4013\t159\t442\t0\t0";
    const std::string journal = folder.read("perft-unfinished/journal.tsv");
    std::ostringstream changed;
    changed << forged << '\t' << std::hex << std::setfill('0') << std::setw(16) << checksum(forged)
            << journal.substr(journal.find('\n'));
    folder.write("perft-unfinished/journal.tsv", changed.str());
    EXPECT_EQ(json::parse(run(kResumePerft)).at("nodes"), 933096 + 1);
}

TEST_F(Ee5019a, RecordsOfEveryFormatReadAsTheSameGames) {
    for (const std::string name : {"iccs", "wxf", "chinese", "traditional", "utf-16", "utf-16be",
                                   "gb18030", "gbk", "big5", "windows-1252"}) {
        EXPECT_EQ(run("./chuhe convert records/" + name + ".pgn"), folder.read("records/iccs.pgn"))
            << name;
    }
    EXPECT_EQ(run("./chuhe convert records/annotated.pgn"), folder.read("records/annotated.pgn"));
    EXPECT_EQ(run("./chuhe convert records/games.ubb"), folder.read("expected/ubb.pgn"));
    EXPECT_EQ(run("./chuhe convert records/game.xqf records/ending.xqf"),
              folder.read("expected/xqf.pgn"));
}

TEST_F(Ee5019a, TrainingGamesAreAllReadAndCanBeAddedTo) {
    const Arguments curve = words_of(run("./chuhe-train calibrate games"));
    // The climb starts from the built-in curve, and may stop a step from the peak.
    EXPECT_NEAR(std::stod(curve.at(1)), 426, 2);
    EXPECT_NEAR(std::stod(curve.at(3)), 366, 2);
    // The folder names its network by a checksum of all the weights.
    const std::string generate =
        "./chuhe-train generate --out games --network fit/network.nnue --nodes 50 --threads 1";
    EXPECT_TRUE(holds_text(run(generate + " --games 32"), "Added 0 games"));
    EXPECT_TRUE(holds_text(run(generate + " --games 48"), "Added 16 games"));
}

TEST_F(Ee5019a, ACheckpointTrainsOnFromWhereItWas) {
    const auto epochs_of = [this](const std::string& flags) {
        std::vector<Arguments> epochs;
        for (const std::string& line :
             lines_of(run("./chuhe-train fit games --threads 1 " + flags))) {
            if (line.starts_with("epoch")) {
                epochs.push_back(words_of(line));
            }
        }
        return epochs;
    };
    const std::vector<Arguments> resumed = epochs_of("--out fit --resume --epochs 32");
    ASSERT_EQ(resumed.size(), 2U);
    EXPECT_EQ(resumed[0].at(1), "31");
    // What 30 epochs have learnt shows in a training loss far below that of a new network.
    const std::vector<Arguments> fresh = epochs_of("--out new --inputs pieces --epochs 1");
    EXPECT_LT(2 * std::stod(resumed[0].at(3)), std::stod(fresh.at(0).at(3)));
}

TEST_F(Ee5019a, NetworksGiveTheSameScores) {
    // Both sides to move, and each set of output weights.
    const Arguments positions{"startpos",
                              "startpos moves h2e2",
                              "fen r1ba1a3/4kn3/2n1b4/pNp1p1p1p/4c4/6P2/P1P2R2P/1CcC5/9/2BAKAB2 w",
                              "fen 1cbak4/9/n2a5/2p1p3p/5cp2/2n2N3/6PCP/3AB4/2C6/3A1K1N1 w",
                              "fen 5a3/3k5/3aR4/9/5r3/5n3/9/3A1A3/5K3/2BC2B2 w",
                              "fen C1nNk4/9/9/9/9/9/n1pp5/B3C4/9/3A1K3 w",
                              "fen 2b1ka3/9/b3N4/4n4/9/9/9/4C4/2p6/2BK5 w",
                              "fen 3k5/4a4/9/2p6/9/9/9/9/4R4/4K4 b"};
    for (const std::string network : {"fit/network.nnue", "narrow.nnue"}) {
        EXPECT_EQ(scores_with(network, positions), words_of("+12 -11 -93 -218 +105 +253 +147 -28"))
            << network;
    }
}

}  // namespace
}  // namespace chuhe::test
