#include "tools/perft/comparison.h"

#include <gtest/gtest.h>

#include "tests/support/positions.h"
#include "tests/support/refusal.h"
#include "tools/clients/client.h"
#include "tools/perft/situation.h"

namespace chuhe::deep_perft {
namespace {

using Texts = std::vector<std::string>;

Comparison compare_with_mock(const Texts& arguments, std::string_view fen = kStartFen,
                             int depth = 2, std::optional<Milliseconds> timeout = {}) {
    Peer peer{{.engine = {.launch = {CHUHE_MOCK_ENGINE, arguments}, .timeout = timeout},
               .is_script = std::ranges::count(arguments, "speaks=perftree") > 0}};
    Counter counter{{}};
    return Comparer{peer, counter}.compare_game(Game::from_fen(fen), depth);
}

TEST(PerftAgainst, AgreesWithARightGeneratorInAnyDialect) {
    for (const char* const kind : {"search=no", "speaks=ucci", "speaks=perftree"}) {
        for (const Texts& mock :
             {Texts{"perft=right", kind},
              Texts{"perft=right", kind, "rank=1", "letters=HE", "needsmoves=1"}}) {
            const Comparison result = compare_with_mock(mock);
            EXPECT_FALSE(result.difference) << kind;
            EXPECT_EQ(result.nodes, 1920U);
        }
    }
}

TEST(PerftAgainst, WalksDownToACrashAndStripsThePosition) {
    for (const char* const kind : {"speaks=uci", "speaks=perftree"}) {
        const Comparison result = compare_with_mock({"perft=crash", kind, "rank=1"},
                                                    "3k3n1/4a4/9/9/9/9/P8/7C1/9/4K4 w", 4);
        ASSERT_TRUE(result.difference);
        EXPECT_EQ(result.difference->game.fen(), "3k5/4a4/6n2/9/9/9/P8/4C4/9/4K4 w - - 2 2");
        EXPECT_EQ(result.difference->depth, 1);
        EXPECT_STREQ(result.difference->fault.value().what(),
                     "ended with exit status 3 after 'out of luck'");
        EXPECT_EQ(to_fen(result.difference->stripped.value()),
                  "3k5/9/6n2/9/9/9/9/4C4/9/4K4 w - - 0 1");
    }
}

TEST(PerftAgainst, WalksDownToAHang) {
    const Comparison result =
        compare_with_mock({"perft=hang"}, "3k3n1/9/9/9/9/9/9/4C4/9/4K4 b", 2, Milliseconds{2000});
    ASSERT_TRUE(result.difference);
    EXPECT_EQ(result.difference->game.moves().back().text(), "h9g7");
    EXPECT_THAT(result.difference->fault.value().what(), testing::HasSubstr("did not answer"));
}

TEST(PerftAgainst, WalksDownToAMissingMove) {
    const Comparison result = compare_with_mock({"perft=timid", "rank=1"});
    ASSERT_TRUE(result.difference);
    EXPECT_EQ(result.difference->game.moves().back().text(), "a0a1");
    EXPECT_EQ(result.difference->missing, (Texts{"b7b0", "h7h0"}));
    EXPECT_TRUE(result.difference->extra.empty());
}

TEST(PerftAgainst, WalksDownToAnExtraMove) {
    // The first move that restrains the horse is the check on a9, which only a step to c9 blocks.
    const Comparison result = compare_with_mock({"perft=unpinned"}, "4k4/4n4/9/9/9/9/9/9/R8/3K5 w");
    ASSERT_TRUE(result.difference);
    EXPECT_EQ(result.difference->game.moves().back().text(), "a1a9");
    EXPECT_EQ(result.difference->extra.size(), 5U);
    EXPECT_TRUE(result.difference->missing.empty());
}

TEST(PerftAgainst, SeesAGeneratorContradictItself) {
    const Comparison result = compare_with_mock({"perft=miscounts"});
    ASSERT_TRUE(result.difference);
    EXPECT_TRUE(result.difference->missing.empty() && result.difference->extra.empty());
    EXPECT_EQ(result.difference->their_nodes, 1920U + 44);
}

TEST(PerftAgainst, NamesAProgramThatCannotCount) {
    EXPECT_THAT([] { compare_with_mock({}, kStartFen, 1, Milliseconds{2000}); },
                test::refuses_with("does not answer 'go perft'"));
}

TEST(PerftAgainst, RefusesToGuessADialect) {
    const auto start = [](const std::string& words) {
        return Peer{PeerProgram::read("cmd='" CHUHE_MOCK_ENGINE "' " + words)};
    };
    EXPECT_THAT([&] { start("args='speaks=perftree letters=HE' proto=perftree letters=NB"); },
                test::refuses_with("after 'unknown piece'"));
}

TEST(PerftAgainst, SaysThatAProgramNeverGreetsUs) {
    const PeerProgram mute{.engine = {.launch = {CHUHE_MOCK_ENGINE, {"speaks=nothing"}}}};
    EXPECT_THAT([&] { return Peer{mute}; }, test::refuses_with("to 'uci' it never said uciok\n"));
}

TEST(PerftAgainst, NamesTheRuleThatDecidesAMove) {
    const Position position = test::position_of("5k3/9/4r4/9/9/9/4R4/9/9/r3K4 w");
    const auto rule = [&](const char* move) {
        return rule_for(position, Move::parse(move).value());
    };
    EXPECT_EQ(rule("e0e1"), "Red: the general may move, in check from a chariot on the rank");
    EXPECT_EQ(rule("e3e7"),
              "Red: the chariot may not take, in check from a chariot on the rank, pinned by a "
              "chariot ahead");
    EXPECT_EQ(rule("e3d4"), "Red: where the chariot can go");
    EXPECT_EQ(rule("e7e6"), "Red: only its own pieces move");
}

class PerftAgainstEngine : public testing::TestWithParam<const char*> {};

TEST_P(PerftAgainstEngine, Agrees) {
    const PeerProgram program = PeerProgram::read(GetParam());
    try {
        const os::ChildProcess trial{program.engine.launch};
    } catch (const InputError&) {
        GTEST_SKIP() << program.engine.launch.program << " is not installed";
    }
    Peer peer{program};
    Counter counter{{}};
    // Sjaak II 1.4.1 counts some positions wrongly.
    Comparer comparer{peer, counter};
    const Comparison result = program.engine.launch.program == "sjaakii"
                                  ? comparer.compare_game(Game{}, 3)
                                  : comparer.compare_built_in(3);
    EXPECT_FALSE(result.difference);
    EXPECT_EQ(result.nodes, 79666U);
}

INSTANTIATE_TEST_SUITE_P(Installed, PerftAgainstEngine,
                         testing::Values("fairy-stockfish", "cmd=fairy-stockfish proto=ucci",
                                         "sjaakii", "cmd=sjaakii proto=xboard"));

}  // namespace
}  // namespace chuhe::deep_perft
