#include <gtest/gtest.h>

#include <array>

#include "bitboard/perft.h"
#include "tests/support/positions.h"
#include "tests/support/refusal.h"
#include "tests/support/scratch_folder.h"
#include "tools/perft/run.h"

namespace chuhe::deep_perft {
namespace {

using test::refuses_with;

/// Few enough moves for deep counts to be quick, with many transpositions.
Position sparse_ending() {
    return test::position_of("3k5/4a4/9/2P6/9/9/6p2/9/4A4/3C1K3 b");
}

Totals totals_of(const Plan& plan, Method method = {}, const RunOptions& options = {}) {
    method.stats = plan.stats();
    Counter counter{method};
    return run(plan, counter, options);
}

TEST(DeepPerft, EveryMethodGivesTheSameCount) {
    const Plan plan{sparse_ending(), 6, false};
    const Totals plain = totals_of(plan);
    EXPECT_EQ(plain.tally.nodes, perft(plan.root(), plan.depth()));
    for (const Method& method : {Method{}, Method{.bulk = false}, Method{.hash_megabytes = 1},
                                 Method{.board = &boards::contestants().back()}}) {
        EXPECT_EQ(totals_of(plan, method, {.threads = 3}).branches, plain.branches);
    }
}

TEST(DeepPerft, TheFastestCutLeavesFourPliesAndGivesTheSameCount) {
    EXPECT_EQ((Plan{Position::start(), 4, false, Plan::Cut::Fastest}.size()), 1U);
    EXPECT_EQ((Plan{Position::start(), 4, false, Plan::Cut::Divided}.size()), 44U);
    const Plan fastest{Position::start(), 5, false, Plan::Cut::Fastest};
    EXPECT_EQ(fastest.subtree_depth(), kSlicedPlies);
    EXPECT_EQ(totals_of(fastest).branches, totals_of({Position::start(), 5, false}).branches);
}

TEST(DeepPerft, OneTableServesManyPositionsAndDepths) {
    Counter counter{{.hash_megabytes = 1}};
    for (const Position& position : test::random_positions(21, 40)) {
        Position passed = position;
        for (const int depth : {4, 2, 0, 4}) {
            EXPECT_EQ(counter.count(position, depth)->nodes, perft(position, depth));
        }
        // A mirror image is found under the same key, and the other side's turn must not be.
        EXPECT_EQ(WideKey::of(Position{position.setup().mirrored()}), WideKey::of(position));
        passed.pass();
        EXPECT_NE(WideKey::of(passed), WideKey::of(position));
    }
}

TEST(DeepPerft, DividesByTheFirstMove) {
    for (const int depth : {1, 3}) {
        const Totals totals = totals_of({Position::start(), depth, false});
        ASSERT_EQ(totals.branches.size(), 44U);
        EXPECT_EQ(totals.branches.front().move.text(), "a0a1");
        for (const Branch& branch : totals.branches) {
            Position next = Position::start();
            next.make(branch.move);
            EXPECT_EQ(branch.tally.nodes, perft(next, depth - 1));
        }
    }
}

TEST(DeepPerft, CountsNothingAndTheRootAlone) {
    const Position stalemate = test::position_of("3k5/R8/9/9/9/9/9/9/9/4K4 b");
    EXPECT_EQ(totals_of({stalemate, 0, false}).tally.nodes, 1U);
    const Totals none = totals_of({stalemate, kMaxPerftDepth, false});
    EXPECT_EQ(none.tally.nodes, 0U);
    EXPECT_TRUE(none.complete());
}

TEST(DeepPerft, StatsMatchThePublishedOnes) {
    const std::array<LeafStats, 3> published{{{44, 2, 0}, {1920, 72, 6}, {79666, 3159, 384}}};
    for (int depth = 1; const LeafStats& tally : published) {
        EXPECT_EQ(totals_of({Position::start(), depth++, true}).tally, tally);
    }
}

TEST(DeepPerft, StatsSurviveTheHashTable) {
    const Plan plan{sparse_ending(), 5, true};
    const LeafStats tally = totals_of(plan, {.hash_megabytes = 1}, {.threads = 2}).tally;
    EXPECT_GT(tally.captures, 0U);
    EXPECT_EQ(tally, boards::contestants().back().inspect(plan.root(), plan.depth()));
}

TEST(DeepPerft, StoppedAndResumedEqualsUnbroken) {
    const test::ScratchFolder scratch;
    const Plan plan{sparse_ending(), 6, false};
    Counter counter{{.hash_megabytes = 1}};
    const auto run_until = [&](double share) {
        jobs::WorkFolder folder{scratch / "out", plan.job(), {}, true};
        std::stop_source source;
        return run(plan, counter,
                   {.journal = &folder.journal(),
                    .stop = source.get_token(),
                    .on_progress = [&](double done) {
                        if (done >= share) {
                            source.request_stop();
                        }
                    }});
    };
    const Totals first = run_until(0.5);
    EXPECT_FALSE(first.complete());
    const Totals second = run_until(2);
    EXPECT_TRUE(second.complete());
    EXPECT_EQ(second.branches, totals_of(plan).branches);
    EXPECT_GT(first.new_nodes, 0U);
    EXPECT_EQ(first.new_nodes + second.new_nodes, second.tally.nodes);
}

TEST(DeepPerft, ShardedAndMergedEqualsUnbroken) {
    const test::ScratchFolder scratch;
    const Plan plan{Position::start(), 3, true};
    std::vector<std::string> folders;
    for (const int number : {2, 3, 1}) {
        const jobs::Shard shard{.number = number, .count = 3};
        jobs::WorkFolder folder{folders.emplace_back(scratch / std::to_string(number)), plan.job(),
                                shard, false};
        EXPECT_LT(totals_of(plan, {}, {.shard = shard, .journal = &folder.journal()}).subtrees,
                  plan.size());
    }
    const jobs::ShardSet shards{folders};
    EXPECT_EQ(merge(Plan::of(shards.job()), shards).branches, totals_of(plan).branches);
}

TEST(DeepPerft, RefusesAJournalOfOtherSubtrees) {
    const test::ScratchFolder scratch;
    const Plan plan{Position::start(), 2, false};
    jobs::WorkFolder{scratch / "out", plan.job(), {}, false}.journal().add(0, {"h2e2", "45"});
    jobs::WorkFolder folder{scratch / "out", plan.job(), {}, true};
    EXPECT_THAT([&] { totals_of(plan, {}, {.journal = &folder.journal()}); },
                refuses_with("not the count after 'a0a1'"));
}

TEST(DeepPerft, AnOverflowIsAnError) {
    EXPECT_THAT([] { totals_of({Position::start(), 13, false}); }, refuses_with("overflow"));
    EXPECT_NO_THROW(refuse_hopeless_count(Position::start(), 11));
    EXPECT_NEAR(estimate_nodes(Position::start(), 8) / 8'737'663'095'907, 1, 0.1);

    LeafStats sum{.nodes = UINT64_MAX - 1};
    add_to(sum, {.nodes = 1});
    EXPECT_THAT([&sum] { add_to(sum, {.nodes = 1}); }, refuses_with("overflows"));
    EXPECT_EQ(sum.nodes, UINT64_MAX);
}

TEST(CountTable, AnswersOnlyForTheSameKeyAndDepth) {
    CountTable table{1};
    table.store({.place = 7, .check = 9}, 4, 1234);
    EXPECT_EQ(table.find({.place = 7, .check = 9}, 4), 1234U);
    EXPECT_FALSE(table.find({.place = 7, .check = 8}, 4));
    EXPECT_FALSE(table.find({.place = 6, .check = 9}, 5));
    table.store({.place = 1, .check = 2}, 12, UINT64_MAX);
    EXPECT_FALSE(table.find({.place = 1, .check = 2}, 12));
}

}  // namespace
}  // namespace chuhe::deep_perft
