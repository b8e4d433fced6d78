#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "support/error.h"
#include "tests/support/positions.h"
#include "tools/boards/contest.h"

namespace chuhe::boards {
namespace {

ContestResult short_contest(std::span<const Contestant> boards,
                            const std::vector<PerftCase>& suite = {standard_suite().front()}) {
    return run_contest(boards, suite, 2, {.rounds = 1, .shortest_round = {}});
}

TEST(Contest, TimesEveryBoardInEveryEvent) {
    const ContestResult result = short_contest(contestants());
    EXPECT_EQ(result.bulk_nodes, 1920U);
    EXPECT_EQ(result.leaves.nodes, 44U);
    ASSERT_EQ(result.standings.size(), contestants().size());
    for (const Standing& standing : result.standings) {
        for (const Event event : kEvents) {
            EXPECT_GT(standing.speed(event).median, 0);
        }
    }
}

TEST(Contest, CatchesABoardThatCheatsInAnyEvent) {
    const Contestant& honest = contestants().front();
    std::vector<Contestant> cheats(3, honest);
    cheats[0].count = [](const Position&, int) { return std::uint64_t{1919}; };
    cheats[1].play = [](const Position&, int) { return LeafSum{.nodes = 44, .keys = 0}; };
    cheats[2].search = [](const Position&, int) { return SearchResult{.nodes = 1, .score = {}}; };
    for (const Contestant& cheat : cheats) {
        EXPECT_THROW(short_contest(std::vector{honest, cheat}), WrongCount);
    }
}

TEST(Contest, RefusesASuiteWithoutMoves) {
    const PerftCase stalemate{test::position_of("3k5/R8/9/9/9/9/9/9/9/4K4 b"), {}, "stalemate"};
    EXPECT_THROW(short_contest(contestants(), {stalemate}), InputError);
}

TEST(Race, RunnersTakeTurnsUntilTheyAreStopped) {
    std::string order;
    std::stop_source source;
    const auto runner = [&](char name) {
        return repeating([&, name](std::size_t position) {
            order += name + std::to_string(position);
            if (order.size() > 16) {
                source.request_stop();
            }
            return std::uint64_t{0};
        });
    };
    const RaceResult result =
        race(std::vector{runner('a'), runner('b')}, 2, {.stop = source.get_token()});
    EXPECT_EQ(order, "a0b0a1b1a0b0a1b1a0");
    EXPECT_EQ(result.rounds, 2);
}

TEST(Race, ASpeedIsTheMedianOfTheRounds) {
    EXPECT_DOUBLE_EQ(Speed::of({9, 1, 4}).median, 4);
    EXPECT_DOUBLE_EQ(Speed::of({9, 1, 4}).spread(), 2);
    EXPECT_DOUBLE_EQ(Speed::of({9, 1, 4, 6}).median, 5);
}

}  // namespace
}  // namespace chuhe::boards
