#include <gtest/gtest.h>

#include <algorithm>

#include "bitboard/movegen.h"
#include "tests/support/positions.h"
#include "tests/support/shared_data.h"
#include "tools/boards/contestant.h"
#include "tools/perft/suite_file.h"

namespace chuhe::boards {
namespace {

// Sanitized builds are far slower, and gain nothing from the deeper counts.
#ifdef NDEBUG
constexpr std::uint64_t kLargestCount = 2'000'000;
#else
constexpr std::uint64_t kLargestCount = 5'000;
#endif

/// The plainest way to what every board's walks must find.
void visit_leaves(const Position& position, int depth, LeafSum& sum, LeafStats& tally) {
    for (const Move move : legal_moves(position)) {
        Position next = position;
        const Change change = next.make(move);
        if (depth > 1) {
            visit_leaves(next, depth - 1, sum, tally);
            continue;
        }
        sum += {.nodes = 1, .keys = next.key()};
        ++tally.nodes;
        tally.captures += change.captured ? 1 : 0;
        tally.checks += in_check(next) ? 1 : 0;
        (in_check(next) ? tally.mates : tally.stalemates) += legal_moves(next).empty() ? 1 : 0;
    }
}

class EveryBoard : public testing::TestWithParam<std::size_t> {
protected:
    static const Contestant& board() { return contestants()[GetParam()]; }

    static void expect_counts(const std::vector<PerftCase>& suite) {
        ASSERT_FALSE(suite.empty());
        for (const PerftCase& subject : suite) {
            ASSERT_FALSE(subject.counts.empty());
            for (const auto& [depth, nodes] : subject.counts) {
                if (nodes <= kLargestCount) {
                    EXPECT_EQ(board().count(subject.position, depth), nodes)
                        << subject.origin << ", depth " << depth;
                }
            }
        }
    }
};

TEST_P(EveryBoard, MatchesTheStandardCounts) {
    expect_counts(standard_suite());
}

TEST_P(EveryBoard, MatchesThePerftFiles) {
    for (const char* const name : {"perft-published.epd", "perft-crowded.epd"}) {
        SKIP_WITHOUT_SHARED(name);
        expect_counts(deep_perft::read_suite(test::shared_path(name)));
    }
}

TEST_P(EveryBoard, ReachesTheSameLeaves) {
    LeafStats all;
    for (const Position& position : test::random_positions(11, 80)) {
        LeafSum sum;
        LeafStats tally;
        visit_leaves(position, 2, sum, tally);
        EXPECT_EQ(board().count(position, 2), sum.nodes) << testing::PrintToString(position);
        EXPECT_EQ(board().play(position, 2), sum) << testing::PrintToString(position);
        EXPECT_EQ(board().inspect(position, 2), tally) << testing::PrintToString(position);
        all.mates += tally.mates;
    }
    EXPECT_GT(all.mates, 0U);
}

TEST_P(EveryBoard, TellsStalemateFromMate) {
    const Position position = test::position_of("3k5/9/R8/9/9/9/9/9/9/4K4 w");
    const LeafStats tally = board().inspect(position, 1);
    EXPECT_EQ(tally.stalemates, 1U);
    EXPECT_EQ(tally.mates, 1U);
    EXPECT_EQ(board().search(position, 2).score, -Score::mated_in(1));
}

TEST_P(EveryBoard, SearchesTheSameTree) {
    // Each is compared with the next, so that all of them are with one another.
    const Contestant& next = contestants()[(GetParam() + 1) % contestants().size()];
    for (const PerftCase& subject : standard_suite()) {
        const SearchResult result = board().search(subject.position, 3);
        EXPECT_GT(result.nodes, subject.counts.at(1));
        EXPECT_EQ(result, next.search(subject.position, 3)) << subject.origin;
    }
    for (const Position& position : test::random_positions(12, 40)) {
        EXPECT_EQ(board().search(position, 2), next.search(position, 2))
            << testing::PrintToString(position);
    }
}

INSTANTIATE_TEST_SUITE_P(Boards, EveryBoard, testing::Range(std::size_t{0}, contestants().size()),
                         [](const testing::TestParamInfo<std::size_t>& index) {
                             std::string name{contestants()[index.param].name};
                             std::ranges::replace(name, '-', '_');
                             return name;
                         });

}  // namespace
}  // namespace chuhe::boards
