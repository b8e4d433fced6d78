#include <gtest/gtest.h>

#include <algorithm>

#include "tests/support/refusal.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/system.h"
#include "tools/clients/detection.h"
#include "tools/match/runner.h"

namespace chuhe::match {
namespace {

using namespace std::chrono_literals;

std::string mock(const std::string& arguments, const std::string& more = "") {
    return "cmd=\"" CHUHE_MOCK_ENGINE "\" args='" + arguments + "' " + more;
}

/// A mock that needs no detection.
std::string plain_mock(const std::string& arguments, const std::string& more = "") {
    return mock(arguments, "proto=uci rankbase=0 letters=NB " + more);
}

Match match_of(const std::vector<std::string>& engines, std::uint64_t games, int max_moves,
               const Game& start = {}, std::optional<Sprt> sprt = {}) {
    std::vector<Seat> seats(engines.size());
    std::vector<std::string> names(engines.size());
    for (std::size_t i = 0; i < seats.size(); ++i) {
        seats[i].read(engines[i]);
        seats[i].pace.depth = seats[i].pace.has_limit() ? seats[i].pace.depth : 2;
    }
    EXPECT_EQ(prepare_seats(seats), std::vector<std::string>{});
    std::ranges::transform(seats, names.begin(), &Seat::name);
    return {.schedule = {names, Format::RoundRobin, games, sprt},
            .seats = seats,
            .openings = {start, 2, 1},
            .adjudication = {.max_moves = max_moves}};
}

std::vector<PlayedGame> games_of(const Match& match, RunOptions options = {}) {
    std::vector<PlayedGame> games;
    options.on_game = [&games](const PlayedGame& played, const Standings&) {
        games.push_back(played);
    };
    std::ignore = run(match, options);
    return games;
}

std::vector<std::string> stories_of(const std::vector<PlayedGame>& games) {
    std::vector<std::string> stories;
    for (const PlayedGame& played : games) {
        std::string& story = stories.emplace_back(played.outcome.explanation);
        for (const Move move : played.game.moves()) {
            story += ' ' + move.text();
        }
    }
    return stories;
}

/// Black is to move, and there are horses and elephants to spell.
Game set_position() {
    return Game::from_fen("r1b1kabn1/4a4/9/p1p5p/9/9/P1P5P/1C7/4A4/RNB1KAB2 b");
}

struct Speech {
    const char* arguments;
    clients::Protocol protocol;
    clients::Dialect dialect;
};

TEST(Detection, EveryDialectPlaysTheSameGames) {
    const std::string opponent = plain_mock("");
    const auto expected =
        stories_of(games_of(match_of({opponent, opponent}, 2, 20, set_position())));
    for (const Speech& speech : std::vector<Speech>{
             {"rank=1", clients::Protocol::Uci, {1, clients::Letters::NB}},
             {"rank=1 letters=HE", clients::Protocol::Uci, {1, clients::Letters::HE}},
             {"speaks=ucci", clients::Protocol::Ucci, {0, clients::Letters::NB}},
             {"speaks=xboard letters=HE", clients::Protocol::XBoard, {0, clients::Letters::HE}},
             {"speaks=xboard setboard=1", clients::Protocol::XBoard, {0, clients::Letters::NB}}}) {
        SCOPED_TRACE(speech.arguments);
        const char* const score =
            speech.protocol == clients::Protocol::Ucci ? " score=8" : " score=24";
        const Match match = match_of({mock(speech.arguments + std::string{score}), opponent}, 2, 20,
                                     set_position());
        EXPECT_EQ(match.seats[0].engine.protocol, speech.protocol);
        EXPECT_EQ(match.seats[0].engine.dialect(), speech.dialect);
        EXPECT_EQ(match.schedule.names(), (std::vector<std::string>{"Mock", "Mock (2)"}));
        const std::vector<PlayedGame> games = games_of(match);
        EXPECT_EQ(stories_of(games), expected);
        EXPECT_TRUE(comment_on(games[1].thoughts.at(0)).starts_with("+0.24/7 "));
    }
}

TEST(Detection, RefusesWhatIsNoEngine) {
    EXPECT_THAT([] { std::ignore = clients::detect({.launch = test::shell("exit")}); },
                test::refuses_with("neither UCI"));
}

TEST(Clients, SayOptionsAndClocksInEachProtocolsWords) {
    for (const auto& [protocol, lines] : std::map<std::string, std::vector<std::string>>{
             {"uci",
              {"setoption name Move Overhead value 5", "setoption name Style value Very Wild",
               "go wtime 9000 btime 90000 winc 0 binc 2000"}},
             {"ucci", {"setoption hashsize 8", "go time 90 increment 2 opptime 9 oppincrement 0"}},
             {"xboard", {"level 0 1:30 2", "time 9000", "otim 900"}}}) {
        std::vector<std::string> sent;
        Seat seat;
        seat.read(mock("speaks=" + protocol, "option.Hash=8 proto=" + protocol));
        seat.read(protocol == "uci" ? "option.move overhead=5 option.style=very wild" : "");
        const auto listen = [&](auto, auto, std::string_view line) { sent.emplace_back(line); };
        const std::unique_ptr<Analyst> engine = seat.start({.on_traffic = listen});
        engine->set_clocks(TimeLeft{9s}, {});
        EXPECT_EQ(engine->search(set_position(), {.clock = TimeLeft{90s, 2s}}, {}, {}).lines.size(),
                  1U);
        for (const std::string& line : lines) {
            EXPECT_EQ(std::ranges::count(sent, line), 1) << line;
        }
    }
}

TEST(Clients, BringUcciScoresToOurScale) {
    for (const auto& [said, meant] : std::map<std::string, Score>{{"100", Score{300}},
                                                                  {"-250", Score{-750}},
                                                                  {"9995", Score::mate_in(5)},
                                                                  {"-9996", Score::mated_in(4)},
                                                                  {"29990", Score{19'000}}}) {
        Seat seat;
        seat.read(mock("speaks=ucci score=" + said, "proto=ucci"));
        EXPECT_EQ(seat.start({})->search(Game{}, {}, {}, {}).score(), meant) << said;
    }
}

TEST(Clients, HearOneScoreFromChuheInEveryProtocol) {
    for (const Game& game : {Game::from_fen("3k5/9/9/9/9/9/9/9/R8/4K4 w"), set_position()}) {
        std::vector<int> scores;
        for (const char* const protocol : {"uci", "ucci", "xboard"}) {
            Seat seat;
            seat.read("cmd=\"" CHUHE_PROGRAM "\" proto=" + std::string{protocol});
            scores.push_back(seat.start({})->search(game, {.depth = 4}, {}, {}).score().points());
        }
        EXPECT_GT(std::abs(scores[0]), 10);
        EXPECT_NEAR(scores[1], scores[0], 2);
        EXPECT_NEAR(scores[2], scores[0], 1);
    }
}

TEST(Table, KeepsToXBoardsProtocol) {
    const Match match = match_of(
        {mock("speaks=xboard reuse=0", "proto=xboard option.book=false"), plain_mock("")}, 3, 2);
    std::string log;
    const auto listen = [&](auto, auto, std::string_view line) { log += std::string{line} + '\n'; };
    for (const PlayedGame& played : games_of(match, {.on_traffic = listen})) {
        EXPECT_EQ(played.outcome.reason, "adjudication") << played.outcome.explanation;
    }
    EXPECT_TRUE(test::holds_text(log, "\noption Book=0\n"));
    EXPECT_TRUE(test::holds_text(log, "\nresult 1/2-1/2 {adjudication}\n"));
}

struct Vice {
    const char* name;
    const char* settings;
    const char* reason;
    const char* detail;
};

void PrintTo(const Vice& vice, std::ostream* out) {
    *out << vice.name << ' ' << vice.settings;
}

class Misbehaviour : public testing::TestWithParam<Vice> {};

TEST_P(Misbehaviour, LosesUnderItsOwnReasonAndIsRestarted) {
    const Vice& vice = GetParam();
    const std::vector<PlayedGame> games = games_of(match_of(
        {plain_mock(std::string{"vice="} + vice.name, vice.settings), plain_mock("")}, 2, 10));
    ASSERT_EQ(games.size(), 2U);
    // Only a fresh process would fail at its third search in the second game too.
    EXPECT_EQ(games[0].outcome.result, Result::BlackWins);
    EXPECT_EQ(games[0].thoughts.size(), 4U);
    EXPECT_EQ(games[1].outcome.result, Result::RedWins);
    EXPECT_EQ(games[1].thoughts.size(), 5U);
    for (const PlayedGame& played : games) {
        EXPECT_EQ(played.outcome.reason, vice.reason);
        EXPECT_TRUE(test::holds_text(played.outcome.explanation, vice.detail));
    }
}

INSTANTIATE_TEST_SUITE_P(
    Mock, Misbehaviour,
    testing::Values(Vice{"crash", "", "crash", "exit status 3 after 'out of luck'"},
                    Vice{"hang", "nodes=1 timeout=1", "stall", "timeout of 1 s"},
                    Vice{"hang", "st=0.5 timemargin=0 timeout=1", "stall", "told to stop"},
                    Vice{"flood", "", "output flood", "MB without answering"},
                    Vice{"endless", "", "output flood", "a line of more than 1 MB"},
                    Vice{"illegal", "", "illegal move", "cannot go to"},
                    Vice{"none", "", "illegal move", "'(none)'"},
                    Vice{"slow", "st=0.8 timemargin=0", "time forfeit", "when it had 800 ms"},
                    Vice{"slow", "tc=0.8", "time forfeit", "when it had"}));

TEST(Table, PutsUpWithNoiseAndClaims) {
    const std::string opponent = plain_mock("");
    const auto expected = stories_of(games_of(match_of({opponent, opponent}, 2, 10)));
    for (const std::string& engine : {plain_mock("vice=chatter"), plain_mock("vice=twice"),
                                      mock("speaks=xboard vice=claim", "proto=xboard")}) {
        EXPECT_EQ(stories_of(games_of(match_of({engine, opponent}, 2, 10))), expected) << engine;
    }
}

TEST(Table, AcceptsResignation) {
    for (const std::string& engine :
         {mock("vice=resign speaks=ucci", "proto=ucci restart=on"),
          mock("vice=resign speaks=xboard", "proto=xboard restart=on"),
          mock("vice=concede speaks=xboard", "proto=xboard restart=on")}) {
        const std::vector<PlayedGame> games = games_of(match_of({engine, plain_mock("")}, 2, 10));
        EXPECT_EQ(games.at(0).outcome.explanation, "Red resigns.") << engine;
        EXPECT_EQ(games.at(1).outcome.explanation, "Black resigns.") << engine;
        EXPECT_EQ(games[1].outcome.reason, "resignation");
    }
}

TEST(Runner, FixedNodesGiveTheSameGamesAtAnyConcurrency) {
    const Match match = match_of({"nodes=200 option.Hash=1", "nodes=50 option.Hash=1"}, 6, 25);
    const std::vector<PlayedGame> games = games_of(match);
    EXPECT_EQ(stories_of(games_of(match, {.concurrency = 3})), stories_of(games));
    EXPECT_TRUE(std::ranges::equal(games[2].game.moves().first(2), games[3].game.moves().first(2)));
    EXPECT_FALSE(
        std::ranges::equal(games[1].game.moves().first(2), games[2].game.moves().first(2)));
    for (const PlayedGame& played : games) {
        EXPECT_EQ(PlayedGame::from_entry(played.fixture, played.entry()).entry(), played.entry());
        EXPECT_EQ(GameResult::from_entry(played.fixture, played.entry()).checksum,
                  played.result().checksum);
    }
}

TEST(Runner, AnSprtStopsAtTheSamePairHoweverItIsRun) {
    const Match match = match_of({plain_mock(""), plain_mock("vice=illegal")}, 40, 10, {},
                                 Sprt::parse("elo0=0 elo1=100"));
    const std::vector<std::string> unbroken = stories_of(games_of(match));
    EXPECT_LT(unbroken.size(), 40U);
    EXPECT_EQ(stories_of(games_of(match, {.concurrency = 3})), unbroken);

    const test::ScratchFolder scratch;
    for (const jobs::Shard shard : {jobs::Shard{1, 2, true}, jobs::Shard{2, 2, true}}) {
        jobs::WorkFolder folder{scratch / "out", match.job(), shard, false};
        EXPECT_EQ(games_of(match, {.shard = shard, .journal = &folder.journal()}).size(), 20U);
    }
    const jobs::ShardSet shards{std::vector{scratch / "out"}};
    const Schedule schedule = Schedule::of(shards.job());
    const Standings merged = merge(schedule, shards, {}).standings;
    EXPECT_EQ(merged.games(), unbroken.size());
    EXPECT_EQ(merged.decision(), Sprt::Decision::H1);
}

TEST(Runner, AStopKeepsFinishedGamesThatLieBeyondAGap) {
    const Match match = match_of({plain_mock(""), plain_mock("")}, 6, 5);
    const std::vector<PlayedGame> all = games_of(match);
    const test::ScratchFolder scratch;
    for (const std::size_t number : {0U, 3U, 5U}) {
        jobs::Journal{scratch / "journal", jobs::Journal::Mode::Append}.add(number,
                                                                            all[number].entry());
    }
    jobs::Journal journal{scratch / "journal", jobs::Journal::Mode::Append};
    std::stop_source stop;
    stop.request_stop();
    EXPECT_EQ(stories_of(games_of(match, {.journal = &journal, .stop = stop.get_token()})),
              stories_of({all[0], all[3], all[5]}));
    EXPECT_EQ(stories_of(games_of(match, {.concurrency = 2, .journal = &journal})),
              stories_of(all));
}

TEST(Runner, FinishesAPairFromTheOpeningThatBeganIt) {
    Match match = match_of({plain_mock(""), plain_mock("")}, 4, 2);
    const std::vector<PlayedGame> all = games_of(match);
    const test::ScratchFolder scratch;
    for (const std::size_t number : {0U, 3U}) {
        jobs::Journal{scratch / "journal", jobs::Journal::Mode::Append}.add(number,
                                                                            all[number].entry());
    }
    jobs::Journal journal{scratch / "journal", jobs::Journal::Mode::Append};
    match.openings = {Game{}, 2, 99};
    EXPECT_EQ(stories_of(games_of(match, {.journal = &journal})), stories_of(all));
}

TEST(Seat, AnEngineWithoutANodeLimitGetsTimeInstead) {
    std::array<Seat, 2> seats;
    seats[0].read(mock("speaks=xboard", "proto=xboard nodes=50000"));
    seats[1].read(plain_mock("", "nodes=50000"));
    EXPECT_EQ(prepare_seats(seats).size(), 1U);
    EXPECT_EQ(seats[0].pace.text(), "st=0.05");
    EXPECT_EQ(seats[1].pace.text(), "nodes=50000");
}

/// Debian's engines, where they are installed.
class RealEngine : public testing::TestWithParam<const char*> {};

TEST_P(RealEngine, PlaysFromItsPathAlone) {
    const std::string path = std::string{"/usr/games/"} + GetParam();
    if (!std::filesystem::exists(path)) {
        ASSERT_EQ(std::getenv("CHUHE_REQUIRE_ENGINES"), nullptr) << path << " is missing";
        GTEST_SKIP() << path << " is not installed";
    }
    Match match = match_of({"cmd=" + path + " tc=0.3+0.005 timemargin=30000", "nodes=300"}, 2, 60);
    std::vector<PlayedGame> games = games_of(match);
    // Black is to move, and a chariot left behind on a9 would take the one on b9.
    match.openings = {Game::from_fen("1Rbak4/4a4/4b1n2/p7r/9/9/P8/4B1N2/4A4/3AK4 b"), 0, 1};
    match.adjudication.max_moves = 4;
    games.push_back(games_of(match).at(1));
    // Red is to move, and one left behind on a0 would take the one on b0.
    match.openings = {Game::from_fen("3ak4/4a4/4b1n2/8p/9/9/6P1R/4B1N2/4A4/1rBAK4 w"), 0, 1};
    games.push_back(games_of(match).at(0));
    for (const PlayedGame& played : games) {
        EXPECT_GE(played.thoughts.size(), 8U);
        for (const clients::Fault fault :
             {clients::Fault::IllegalMove, clients::Fault::TimeForfeit, clients::Fault::Stall,
              clients::Fault::Crash, clients::Fault::Flood}) {
            EXPECT_NE(played.outcome.reason, name_of(fault)) << played.outcome.explanation;
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Debian, RealEngine,
                         testing::Values("fairy-stockfish", "sjaakii", "maxqi"));

}  // namespace
}  // namespace chuhe::match
