#include <gtest/gtest.h>

#include "search/findings.h"
#include "tests/search/mating.h"
#include "tests/support/positions.h"
#include "tests/support/refusal.h"
#include "tests/support/shared_data.h"

namespace chuhe::test {
namespace {

TEST(Solver, KeepsItsFindingsAsItsTableGrows) {
    constexpr Key kCount = 100'000;
    FindingTable table{1 << 19};
    for (Key key = 1; key <= kCount; ++key) {
        table.store({.key = key, .distance = static_cast<std::int16_t>(1 + (key % 50))});
    }
    for (Key key = 1; key <= kCount; ++key) {
        ASSERT_EQ(table.find(key).distance, 1 + (key % 50)) << key;
    }
}

TEST(Solver, FindsTheShortestMateOrRulesItOut) {
    int mates = 0;
    for (const Position& position : random_positions(4, 60)) {
        const Game game{position};
        const MateSolution solution = solve(game, {.moves = 2});
        EXPECT_TRUE(solution.complete);
        ASSERT_EQ(solution.moves, shortest_mate(game, 2)) << to_fen(position);
        if (solution.moves) {
            ++mates;
            EXPECT_TRUE(mates_in(*solution.moves, position, solution.line));
        }
    }
    EXPECT_GT(mates, 1);
}

TEST(Solver, ListsEveryFirstMoveThatMatesAsFast) {
    Engine plain;
    plain.set_option("Algorithm", "alphabeta");
    std::size_t most = 0;
    for (const Position& position : random_positions(4, 120)) {
        const Game game{position};
        const MateSolution solution = solve(game, {.moves = 2, .wants_all_first_moves = true});
        EXPECT_EQ(solution.has_all_first_moves, solution.moves.has_value());
        for (const Move move : solution.moves ? legal_moves(position) : MoveList{}) {
            const Score score = plain.search(game, {.depth = 3, .only_moves = {move}}).score();
            EXPECT_EQ(std::ranges::count(solution.first_moves, move),
                      score.moves_to_mate() == solution.moves ? 1 : 0)
                << to_fen(position) << ' ' << move.text();
        }
        most = std::max(most, solution.first_moves.size());
    }
    EXPECT_GT(most, 1U);
}

TEST(Solver, KeepsToChecksWhenAsked) {
    const Game stalemate_in_one = Game::from_fen("3k5/9/R8/9/9/9/9/9/9/4K4 w");
    const MateSolution any = solve(stalemate_in_one, {.moves = 1, .checks_only = false});
    const MateSolution checking = solve(stalemate_in_one, {.moves = 1, .checks_only = true});
    EXPECT_EQ(any.moves, 1);
    EXPECT_EQ(checking.line, std::vector{move_of("a7d7")});

    const Game soldier_alone = Game::from_fen("3k5/9/2P6/9/9/9/9/9/9/4K4 w");
    EXPECT_EQ(solve(soldier_alone, {.moves = 1}).line.size(), 1U);
    EXPECT_FALSE(solve(soldier_alone, {.moves = 1, .checks_only = true}).moves);
}

TEST(Solver, SaysWhenItWasStopped) {
    const MateSolution solution = solve(Game{}, {.time = std::chrono::milliseconds{1}});
    EXPECT_FALSE(solution.moves);
    EXPECT_FALSE(solution.complete);
    EXPECT_THAT([] { return solve(Game{}, {.moves = 0}); }, refuses_with("1 to 120"));
}

TEST(Solver, ProvesLongPublishedMates) {
    SKIP_WITHOUT_SHARED("mates.tsv");
    int seen = 0;
    for (const auto& row : shared_rows("mates.tsv")) {
        if (row[1] == "10" && ++seen <= 10) {
            const Game game = Game::from_fen(row[0]);
            const MateSolution solution =
                solve(game, {.checks_only = true, .wants_shortest = false});
            ASSERT_TRUE(solution.moves) << row[0];
            EXPECT_TRUE(mates_in(*solution.moves, game.position(), solution.line));
        }
    }
    EXPECT_GE(seen, 10);
}

}  // namespace
}  // namespace chuhe::test
