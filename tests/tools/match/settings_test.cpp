#include <gtest/gtest.h>

#include <cstdlib>
#include <set>

#include "engine/engine.h"
#include "tests/support/refusal.h"
#include "tests/support/scratch_folder.h"
#include "tools/match/table.h"

namespace chuhe::match {
namespace {

using namespace std::chrono_literals;

Seat seat_of(const std::string& text) {
    Seat seat;
    seat.read(text);
    return seat;
}

TEST(Seat, ReadsFastchessWords) {
    const Seat seat = seat_of(
        R"(cmd=/my engines/a name=O'Brien's "best" args="-x 'a b'" tc=40/1:30+0.5 depth=9 )"
        R"(option.Move Overhead=5 option.Hash=8 option.hash=16 option.Path="a=b c=d" timemargin=7)");
    EXPECT_EQ(seat.engine.launch.program, "/my engines/a");
    EXPECT_EQ(seat.name, "O'Brien's best");
    EXPECT_EQ(seat.engine.launch.arguments, (std::vector<std::string>{"-x", "a b"}));
    EXPECT_EQ(seat.pace.text(), "tc=40/90+0.5 depth=9");
    EXPECT_EQ(seat.engine.options,
              (clients::OptionValues{{"Move Overhead", "5"}, {"hash", "16"}, {"Path", "a=b c=d"}}));
    EXPECT_EQ(seat.time_margin, 7ms);
    EXPECT_TRUE(seat_of("").is_built_in());
}

TEST(Seat, NamesWhatIsWrong) {
    for (const auto& [text, cause] :
         std::map<std::string, std::string>{{"./engine", "key=value"},
                                            {"nodse=5", "'nodse=5'"},
                                            {"nodes=0", "nodes: expected a whole number"},
                                            {"tc=0", "no time control"},
                                            {"tc=1+-1", "no time control"},
                                            {"tc=1,5", "no time control"},
                                            {"st=inf", "st: expected a number"},
                                            {"proto=cecp", "uci, ucci, xboard"},
                                            {"cmd=", "name a program"},
                                            {"name=\"open", "never closed"},
                                            {"option.A='1\nquit'", "one line"}}) {
        EXPECT_THAT([&text = text] { seat_of(text); }, test::refuses_with(cause));
    }
}

TEST(ListedOption, AComplaintIsToldFromAnEcho) {
    for (const char* const line :
         {"ERROR: no luck", "net.bin is not a network", "Unable to open"}) {
        EXPECT_TRUE(clients::is_complaint(line, "Weights", "net.bin")) << line;
    }
    EXPECT_FALSE(clients::is_complaint("Hash is now 64", "Hash", "64"));
    EXPECT_FALSE(clients::is_complaint("Error Margin set to 5", "Error Margin", "5"));
    EXPECT_FALSE(clients::is_complaint("loaded failed-run.bin", "Weights", "failed-run.bin"));
}

TEST(Clock, AddsIncrementsAndSessions) {
    Clock clock{seat_of("tc=2/1+0.1").pace, 50ms};
    clock.charge(400ms);
    EXPECT_EQ(clock.limits().clock->remaining, 700ms);
    EXPECT_EQ(clock.limits().clock->moves_to_go, 1);
    EXPECT_EQ(clock.allowed(), 750ms);
    clock.charge(750ms);
    EXPECT_EQ(clock.limits().clock->remaining, 1100ms);
    EXPECT_THROW(clock.charge(1151ms), clients::EngineFault);

    Clock fixed{seat_of("st=0.1").pace, 0ms};
    fixed.charge(100ms);
    EXPECT_THROW(fixed.charge(101ms), clients::EngineFault);
}

TEST(Dialect, ReadsBothRankBases) {
    const Move move = *Move::parse("h9i0");
    const clients::Dialect from_one{
        .first_rank = 1, .letters = clients::Letters::HE, .tail = clients::FenTail::Short};
    EXPECT_EQ(from_one.text(move), "h10i1");
    EXPECT_EQ(from_one.parse_move("h10i1"), move);
    EXPECT_EQ(clients::Dialect{}.parse_move("H9-I0"), move);
    for (const char* const bad : {"", "h9i0", "h11i1", "h10j1", "h10i1q", "0000", "(none)", "h"}) {
        EXPECT_FALSE(from_one.parse_move(bad)) << bad;
    }
    EXPECT_EQ(from_one.fen(Game::from_fen("2b1k4/9/9/9/9/9/9/9/9/1N1K5 b").position()),
              "2e1k4/9/9/9/9/9/9/9/9/1H1K5 b 0 1");
}

/// The ply, from 1, at which the scores end a game of quiet moves, and its result.
std::pair<std::size_t, Result> adjudicate(const Adjudication& rules,
                                          const std::vector<int>& scores) {
    constexpr std::array kMoves{"a0a1", "a9a8", "a1a2", "a8a7", "i0i1", "i9i8",
                                "i1i2", "i8i7", "a3a4", "i6i5", "c3c4"};
    Game game;
    Adjudicator adjudicator{rules};
    for (const int score : scores) {
        game.play(kMoves.at(game.moves().size()));
        if (const Result result = adjudicator.after_move(game, Score{score}).result;
            result != Result::Ongoing) {
            return {game.moves().size(), result};
        }
    }
    return {0, Result::Ongoing};
}

TEST(Adjudication, NeedsAnUnbrokenRunOfScores) {
    using Ending = std::pair<std::size_t, Result>;
    const std::vector<int> scores{0, -500, 0, -499, 0, -500, 0, -600, 500, -700, 500};
    EXPECT_EQ(adjudicate({.resign = ResignRule{2, 500}}, scores), Ending(8, Result::RedWins));
    EXPECT_EQ(adjudicate({.resign = ResignRule{2, 500, true}}, scores),
              Ending(11, Result::RedWins));
    const Adjudication draw{.draw = DrawRule{3, 2, 10}};
    EXPECT_EQ(adjudicate(draw, {0, 0, 0, 0, 0, 0, 0}), Ending(6, Result::Draw));
    EXPECT_EQ(adjudicate(draw, {0, 0, 0, 11, 10, -10, 0, 0, 0}), Ending(8, Result::Draw));
    EXPECT_EQ(adjudicate({.max_moves = 2}, scores), Ending(4, Result::Draw));
    EXPECT_EQ(adjudicate({.max_idle_plies = 3}, scores), Ending(3, Result::Draw));
    EXPECT_EQ(adjudicate({}, scores), Ending(0, Result::Ongoing));
}

TEST(Openings, AreVariedBalancedAndRepeatable) {
    OpeningMaker maker;
    Engine judge;
    std::set<std::string> seen;
    int lopsided = 0;
    for (const std::uint64_t seed : {1U, 2U}) {
        const Openings openings{Game{}, Openings::kUsualRandomPlies, seed};
        for (std::uint64_t round = 0; round < 8; ++round) {
            const Game game = openings.for_round(round, maker);
            EXPECT_EQ(game.moves().size(), 8U);
            seen.insert(game.fen());
            lopsided +=
                std::abs(judge.search(game, {.nodes = 15'000}).score().points()) > 200 ? 1 : 0;
        }
        EXPECT_TRUE(seen.contains(openings.for_round(3, maker).fen()));
    }
    EXPECT_EQ(seen.size(), 16U);
    EXPECT_LE(lopsided, 1);
}

TEST(Openings, LoseTheLinesThatTranspose) {
    OpeningMaker maker;
    const test::ScratchFolder folder;
    folder.write("book", "h2e2 h9g7 b0c2 i9h9\nb0c2 h9g7 h2e2 g6g5\nh2e2 h9g7 c3c4 i9h9\n");
    const Openings openings{OpeningFile::parse("file=" + folder / "book" + " plies=3"), {}, 0, 1};
    EXPECT_EQ(openings.doubles(), 1U);
    EXPECT_EQ(openings.period(), 2U);
    EXPECT_EQ(openings.for_round(1, maker).moves().back().text(), "c3c4");
}

TEST(Openings, ComeFromAFileInTurn) {
    OpeningMaker maker;
    const test::ScratchFolder folder;
    const auto open = [&folder](const std::string& more) {
        return Openings{OpeningFile::parse("file=" + folder / "book" + more), {}, 0, 1};
    };
    folder.write("book", "h2e2 h9g7\r\nc3c4 g6g5\r\n3k5/9/9/9/9/9/9/9/4R4/4K4 b\r\n");
    EXPECT_EQ(open("").period(), 3U);
    EXPECT_EQ(open("").for_round(4, maker).moves().back().text(), "g6g5");
    EXPECT_EQ(open(" start=3").for_round(0, maker).fen(), "3k5/9/9/9/9/9/9/9/4R4/4K4 b - - 0 1");
    EXPECT_EQ(open(" plies=1").for_round(0, maker).moves().size(), 1U);
    EXPECT_NE(open(" plies=1").text(), open("").text());
    EXPECT_THAT([&] { open(" start=4"); }, test::refuses_with("has 3 openings"));

    folder.write("book", "h2e2\n3k5/R8/9/9/9/9/9/9/9/4K4 b\n");
    EXPECT_THAT([&] { open(""); }, test::refuses_with("opening 2: the game is over"));
    folder.write("book", "h2e2\nh2h8\n");
    EXPECT_THAT([&] { open(""); }, test::refuses_with("h2h8"));
}

}  // namespace
}  // namespace chuhe::match
