// Every kind of file that release 0.1.0 wrote, opened by today's programs.

#include "eval/network_file.h"
#include "eval/policy.h"
#include "tests/released/release.h"
#include "tests/support/refusal.h"
#include "tools/train/checkpoint.h"
#include "tools/train/game_store.h"

namespace chuhe::test {
namespace {

class Release010 : public ReleasedFiles {
protected:
    Release010() : ReleasedFiles{"0.1.0"} {}

    /// Expects that `command` answers as the release did in expected/NAME.json.
    void expect_answer(const std::string& name, const std::string& command) const {
        expect_values_of(folder.read("expected/" + name + ".json"), run(command + " --json"));
    }

    /// Resumes the run in the folder `out`, and expects that it completes without playing any
    /// stored game again. The journal holds each move's time, so such a game would differ.
    [[nodiscard]] nlohmann::json resumed(const std::string& command, const std::string& out) const {
        const std::string journal = folder.read(out + "/journal.tsv");
        const nlohmann::json answer =
            nlohmann::json::parse(run(command + " --out " + out + " --resume --json"));
        EXPECT_EQ(answer.at("complete"), true);
        EXPECT_TRUE(folder.read(out + "/journal.tsv").starts_with(journal));
        return answer;
    }
};

constexpr const char* kMatch =
    R"(./chuhe match --engine name=Inner --engine "cmd=./chuhe name=外 option.Hash=1 depth=1" )"
    R"(--nodes 300 --maxmoves 12 --resign "movecount=2 score=90" --games 6 --seed 5)";
constexpr const char* kSprt =
    R"(./chuhe match --engine "name=Deep depth=4" --engine "name=Shallow depth=1" --maxmoves 14 )"
    R"(--resign "movecount=1 score=150" --games 60 --sprt "elo0=0 elo1=200")";
constexpr const char* kTune =
    R"(./chuhe tune --engine cmd=./chuhe --param "name=Skill Level start=10 min=0 max=20 step=4" )"
    R"(--param "name=Move Overhead start=10 min=0 max=100 step=10" --nodes 200 --maxmoves 12 )"
    R"(--resign "movecount=1 score=90" --games 16 --pairs 2)";

TEST_F(Release010, MatchesMergeToTheSameGames) {
    expect_answer("match-finished", "./chuhe merge match-finished --pgn all.pgn");
    EXPECT_EQ(folder.read("all.pgn"), folder.read("expected/match-finished.pgn"));
    expect_answer("match-sprt", "./chuhe merge match-sprt");
    expect_answer("match-unfinished", "./chuhe merge match-unfinished --partial");
    expect_answer("match-sprt-unfinished", "./chuhe merge match-sprt-unfinished --partial");
}

TEST_F(Release010, UnfinishedMatchesKeepTheirGamesAndComplete) {
    EXPECT_EQ(resumed(kMatch, "match-unfinished").at("games").size(), 6U);
    // This one stopped in the middle of its third pair, whose games must share their opening.
    const nlohmann::json games = resumed(kSprt, "match-sprt-unfinished").at("games");
    for (std::size_t ply = 0; ply < 8; ++ply) {
        EXPECT_EQ(games.at(5).at("moves").at(ply), games.at(4).at("moves").at(ply));
    }
}

TEST_F(Release010, ADecidedSprtStaysDecided) {
    expect_values_of(folder.read("expected/match-sprt.json"), resumed(kSprt, "match-sprt").dump());
}

TEST_F(Release010, TuningGivesTheSameValuesAndGoesOn) {
    expect_values_of(folder.read("expected/tuning-finished.json"),
                     resumed(kTune, "tuning-finished").dump());
    EXPECT_EQ(resumed(kTune, "tuning-unfinished").at("games"), 16);
}

TEST_F(Release010, LabelledRecordsAreReadInTheirEncoding) {
    for (const std::string name :
         {"big5.pgn", "gb18030.pgn", "big5.xqf", "windows-1252.xqf", "windows-1252.ubb"}) {
        EXPECT_EQ(run("./chuhe convert records/labelled-" + name),
                  folder.read("expected/labelled-" + name + ".txt"));
    }
}

TEST_F(Release010, ABookHasTheSameMoves) {
    expect_answer("book", "./chuhe book show book.obk");
}

TEST_F(Release010, TablesAreSoundKeptAndProbed) {
    expect_answer("tables-verified", "./chuhe tablebase verify tables");
    expect_answer("tables", "./chuhe tablebase generate KNKA --out tables");
    expect_answer(
        "tables-search",
        R"(./chuhe search --fen "3ak4/9/9/9/9/4N4/9/9/9/4K4 w" --tablebases tables --depth 3)");
}

TEST_F(Release010, GamesThatWereCutOffAreAllReadAndCanBeAddedTo) {
    EXPECT_TRUE(holds_text(run("./chuhe-train fit games --out new --inputs pieces --epochs 1"),
                           "541 positions to train on, 794 to validate"));
    const std::string generate =
        "./chuhe-train generate --out games --eval psqt --nodes 50 --cut-off 50 --threads 1";
    EXPECT_TRUE(holds_text(run(generate + " --games 32"), "Added 0 games"));
    EXPECT_TRUE(holds_text(run(generate + " --games 48"), "Added 16 games"));
}

TEST_F(Release010, OnlyTheBuiltInEnginesMatchesAreLearntFrom) {
    const auto store_of = [this](const char* name) {
        return train::GameStore{std::array{folder / name}};
    };
    const train::GameStore store = store_of("match-sprt");
    const nlohmann::json played =
        nlohmann::json::parse(run("./chuhe merge match-sprt --json")).at("games").at(0);
    const train::TrainingGame game = store.read(0).at(0);
    // The eight plies of the opening have no scores.
    EXPECT_EQ(game.moves.size() + 8, played.at("moves").size());
    EXPECT_GT(game.scored_positions(), 0U);
    Position position = game.start;
    EXPECT_EQ(game.replay(position).size(), game.moves.size());
    EXPECT_THAT([&] { store_of("match-finished"); }, refuses_with("another program"));
}

TEST_F(Release010, ANetworkWithRelationsGivesTheSameScores) {
    Arguments scores;
    Arguments positions;
    for (const std::string& line : lines_of(folder.read("expected/scores.txt"))) {
        scores.push_back(line.substr(0, line.find('\t')));
        positions.push_back(line.substr(line.find('\t') + 1));
    }
    ASSERT_EQ(scores.size(), 8U);
    EXPECT_EQ(scores_with("fit/network.nnue", positions), scores);
}

TEST_F(Release010, APolicyReplacesOnlyAPolicy) {
    for (const std::string name : {"fit/network.nnue", "fit/checkpoint.bin", "new.nnue"}) {
        os::ChildProcess process{launch({"./chuhe-train", "policy", "games", "--out", name})};
        const Finished refused = finish(process);
        EXPECT_EQ(refused.ending, "exit status 2");
        EXPECT_TRUE(holds_text(refused.errors, "will not write a policy to " + name));
    }
    EXPECT_NE(load_network(folder / "fit/network.nnue"), nullptr);
    EXPECT_TRUE(holds_text(run("./chuhe-train policy games --out policy.bin"), "Foresaw"));
}

TEST_F(Release010, TrainedFilesAreReadWhole) {
    const std::string policy = folder.read("policy.bin");
    EXPECT_TRUE(encode_policy(*decode_policy(policy)) == policy);

    const auto checkpoint = train::Checkpoint::load(folder / "fit/checkpoint.bin");
    EXPECT_EQ(checkpoint.losses.size(), 10U);
    const std::string network = encode_network(*load_network(folder / "fit/network.nnue"));
    EXPECT_TRUE(encode_network(*checkpoint.model.quantise()) == network);
    checkpoint.save(folder / "again.bin");
    const auto again = train::Checkpoint::load(folder / "again.bin");
    EXPECT_TRUE(encode_network(*again.model.quantise()) == network);
    EXPECT_EQ(again.steps, checkpoint.steps);
    const std::size_t factor = train::rows::kFirstFactor + 100;
    EXPECT_GT(checkpoint.variance.at(factor, 0), 0);
    EXPECT_EQ(again.variance.at(factor, 0), checkpoint.variance.at(factor, 0));
}

}  // namespace
}  // namespace chuhe::test
