// The real program, as a person runs it.

#include <gtest/gtest.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "tests/records/trees.h"
#include "tests/support/process_watch.h"
#include "tests/support/scratch_folder.h"
#include "tests/tools/match/mock_matches.h"
#include "tools/os/child_process.h"

namespace chuhe::test {
namespace {

using nlohmann::json;

TEST(SelfplayCommand, PlaysVariedLegalGamesAndWritesThem) {
    const ScratchFolder folder;
    const Arguments selfplay{"selfplay", "--games", "2", "--nodes", "200", "--hash", "1"};
    const json games =
        json::parse(output_of(selfplay + Arguments{"--json", "--pgn", folder / "pgn"}))["games"];
    const std::vector<GameTree> records = read_games(folder.read("pgn"));
    ASSERT_EQ(games.size(), 2U);
    ASSERT_EQ(records.size(), 2U);
    EXPECT_NE(games[0]["moves"], games[1]["moves"]);
    for (std::size_t i = 0; i < 2; ++i) {
        Game game = Game::from_fen(games[i]["start_fen"].get<std::string>());
        for (const json& move : games[i]["moves"]) {
            game.play(move.get<std::string>());
        }
        EXPECT_EQ(games[i]["result"].get<std::string>(), name_of(game.verdict().result));
        EXPECT_EQ(games[i]["reason"].get<std::string>(), name_of(game.verdict().reason));
        EXPECT_EQ(records[i].game().fen(), game.fen());
        EXPECT_EQ(records[i].result(), game.verdict().result);
        EXPECT_EQ(records[i].tag("Termination"), name_of(game.verdict().reason));
    }
    const std::string text = output_of(selfplay);
    EXPECT_TRUE(holds_text(text, "1. " + games[1]["moves"][0].get<std::string>()));
    EXPECT_TRUE(holds_text(text, "a  b  c  d  e  f  g  h  i"));
    EXPECT_NE(text, output_of(selfplay + Arguments{"--seed", "2"}));
}

TEST(MatchCommand, KilledAndResumedEqualsUnbroken) {
    const ScratchFolder folder;
    const Arguments kept = short_match() + Arguments{"--out", folder / "out", "--resume"};
    for (const Signal signal : {Signal::Kill, Signal::Interrupt, Signal::Kill}) {
        const std::string before = folder.read("out/journal.tsv");
        os::ChildProcess process{{CHUHE_PROGRAM, kept + Arguments{"--concurrency", "2"}}};
        ASSERT_TRUE(eventually([&] {
            const auto lines = std::ranges::count(folder.read("out/journal.tsv"), '\n');
            return lines == 21 || lines >= std::ranges::count(before, '\n') + 3;
        }));
        send(signal, process.id());
        std::ignore = finish(process);
        EXPECT_TRUE(
            folder.read("out/journal.tsv").starts_with(before.substr(0, before.rfind('\n') + 1)));
    }
    EXPECT_EQ(output_of(kept), output_of(short_match()));
    EXPECT_EQ(read_games(folder.read("out/games.pgn")).size(), 21U);

    EXPECT_TRUE(refuses(kept + Arguments{"--seed", "2"}, "other settings: openings"));
    EXPECT_TRUE(refuses(kept + Arguments{"--each", "depth=1"}, "other settings: engine 1"));
    EXPECT_TRUE(refuses(short_match() + Arguments{"--out", folder / "out"}, "--resume"));
}

TEST(MatchCommand, ShardedAndMergedEqualsUnbroken) {
    const ScratchFolder folder;
    for (const std::string shard : {"1", "2", "3"}) {
        output_of(short_match() + Arguments{"--shard", shard + "/3", "--out", folder / shard});
    }
    const Arguments merge{"merge", "--json", folder / "3", folder / "1"};
    EXPECT_EQ(output_of(merge + Arguments{folder / "2"}), output_of(short_match()));
    EXPECT_TRUE(refuses(merge, "shard 2/3 is missing"));
    EXPECT_TRUE(refuses(merge + Arguments{folder / "2", folder / "1"}, "twice"));
    const std::string journal = folder.read("2/journal.tsv");
    folder.write("2/journal.tsv", journal.substr(0, journal.size() - 1));
    EXPECT_TRUE(refuses(merge + Arguments{folder / "2"}, "unfinished"));
}

TEST(MatchCommand, NoEngineOutlivesIt) {
    for (const Signal signal : {Signal::Interrupt, Signal::Terminate, Signal::Kill}) {
        const ScratchFolder folder;
        // The engine hangs, ignores the end of its input, and is not even the runner's own child.
        const os::Launch wrapper = shell("mock_engine vice=hang idfile=id && exit");
        std::string words = "cmd=" + wrapper.program;
        for (const std::string& argument : wrapper.arguments) {
            words += " arg='" + argument + "'";
        }
        os::ChildProcess process{
            {CHUHE_PROGRAM,
             {"match", "--engine", words, "--engine", "", "--depth", "1", "--json"},
             folder / ""}};
        ASSERT_TRUE(eventually([&] { return folder.read("id").ends_with('\n'); }));
        const int engine = std::stoi(folder.read("id"));
        ASSERT_TRUE(is_running(engine));
        send(signal, process.id());
        const Finished run = finish(process);
        EXPECT_TRUE(eventually([&] { return !is_running(engine); }));
        if (signal != Signal::Kill) {
            const json document = json::parse(run.output);
            EXPECT_TRUE(document["games"].empty() && document["elo"].is_null());
            EXPECT_FALSE(document["complete"].get<bool>());
        }
    }
}

TEST(MatchCommand, NamesStayTextAndAllTrafficIsLogged) {
    const ScratchFolder folder;
    const std::string name = R"(a\"] [Result "1-0"]{$(x)})";
    // The second engine calls itself 象眼 in GBK, with a control character.
    folder.write("second", "name=\xCF\xF3\xD1\xDB\x1B");
    const json document = json::parse(output_of(
        Arguments{"match", "--depth", "1", "--maxmoves", "2", "--json"} +
        mock_engine("name='" + name + "'") + mock_engine("arg='from=" + folder / "second" + "'") +
        Arguments{"--pgn", folder / "pgn", "--log", folder / "log"}));
    EXPECT_EQ(document["games"][0]["red"].get<std::string>(), name);
    EXPECT_EQ(document["games"][0]["black"].get<std::string>(), "象眼");
    const std::vector<GameTree> records = read_games(folder.read("pgn"));
    ASSERT_EQ(records.size(), 2U);
    EXPECT_EQ(records[1].tag("Black"), name);
    EXPECT_EQ(records[1].result(), Result::Draw);
    EXPECT_TRUE(holds_text(folder.read("log"), "象眼 > go depth 1\n"));
    EXPECT_TRUE(holds_text(folder.read("log"), "象眼 < bestmove "));
}

TEST(MatchCommand, ShowsACrossTable) {
    const Arguments three = Arguments{"match", "--depth", "1", "--maxmoves", "5"} +
                            mock_engine("name=Bad args=vice=illegal") + mock_engine("name=A") +
                            mock_engine("name=B");
    const std::string table = output_of(three);
    EXPECT_TRUE(holds_text(table, "3.0  75.0%      .  0-2-0  2-0-0  A\n"));
    EXPECT_TRUE(holds_text(table, "0.0   0.0%  0-0-2  0-0-2      .  Bad\n"));
    const json gauntlet =
        json::parse(output_of(three + Arguments{"--tournament", "gauntlet", "--json"}));
    EXPECT_EQ(gauntlet["games"].size(), 4U);
    EXPECT_EQ(gauntlet["pentanomial"].dump(), "[2,0,0,0,0]");
}

TEST(MatchCommand, RefusesBadInputBeforePlaying) {
    const Arguments one{"match", "--engine", "name=A"};
    const Arguments two = one + Arguments{"--engine", "name=B"};
    EXPECT_TRUE(refuses(one, "twice or more"));
    EXPECT_TRUE(
        refuses(one + Arguments{"--engine", "cmd=no-such-engine"}, "engine 2: cannot start"));
    EXPECT_TRUE(refuses(one + Arguments{"--engine", "option.Hsah=1"}, "no option 'Hsah'"));
    EXPECT_TRUE(refuses(two + Arguments{"--tc", "1", "--movetime", "5"}, "not both"));
    EXPECT_TRUE(refuses(two + Arguments{"--pgn", "/no/such/folder/x"}, "cannot write"));
    EXPECT_TRUE(refuses(two + Arguments{"--pgn", "book", "--openings", "./book"}, "named for two"));
    EXPECT_TRUE(refuses(two + Arguments{"--resume"}, "--out"));
}

}  // namespace
}  // namespace chuhe::test
