#include "tools/perft/comparison.h"

#include <gtest/gtest.h>

#include "tests/support/refusal.h"
#include "tests/support/scratch_folder.h"
#include "tools/boards/suite.h"
#include "tools/clients/client.h"

namespace chuhe::deep_perft {
namespace {

using Texts = std::vector<std::string>;

Comparison compare_with_mock(const Texts& arguments, std::string_view fen = kStartFen) {
    Peer peer{{.launch = {CHUHE_MOCK_ENGINE, arguments}}};
    Counter counter{{}};
    return compare(std::vector{Game::from_fen(fen)}, 2, peer, counter);
}

TEST(PerftAgainst, AgreesWithARightGeneratorInEitherDialect) {
    for (const Texts& mock : {Texts{"perft=right"}, Texts{"perft=right", "rank=1", "letters=HE"}}) {
        const Comparison result = compare_with_mock(mock);
        EXPECT_FALSE(result.difference);
        EXPECT_EQ(result.nodes, 1920U);
    }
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
    EXPECT_THAT([] { compare_with_mock({}); }, test::refuses_with("does not know 'go perft'"));
    EXPECT_THAT([] { compare_with_mock({"vice=crash", "at=1"}); },
                test::refuses_with("mock_engine"));
}

TEST(PerftAgainst, AgreesWithFairyStockfish) {
    const os::Launch launch{"fairy-stockfish"};
    try {
        const os::ChildProcess trial{launch};
    } catch (const InputError&) {
        GTEST_SKIP() << "fairy-stockfish is not installed";
    }
    std::vector<Game> games;
    std::uint64_t nodes = 0;
    for (const boards::PerftCase& subject : boards::standard_suite()) {
        games.emplace_back(subject.position);
        nodes += subject.counts.at(3);
    }
    Peer peer{{.launch = launch}};
    Counter counter{{}};
    const Comparison result = compare(games, 3, peer, counter);
    EXPECT_FALSE(result.difference);
    EXPECT_EQ(result.nodes, nodes);
}

}  // namespace
}  // namespace chuhe::deep_perft
