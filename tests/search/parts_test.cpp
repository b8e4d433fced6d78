// The parts that the search is made of: SEE, the picker, the table and the time plan.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <memory>

#include "eval/built_in_network.h"
#include "search/picker.h"
#include "search/searcher.h"
#include "search/see.h"
#include "search/table.h"
#include "search/time_plan.h"
#include "search/worker.h"
#include "support/random.h"
#include "tests/support/positions.h"

namespace chuhe::test {
namespace {

void expect_see(std::string_view fen, std::string_view move, int gain) {
    const Position position = position_of(fen);
    EXPECT_TRUE(see_at_least(position, AttackMap{position}, move_of(move), gain)) << fen;
    EXPECT_FALSE(see_at_least(position, AttackMap{position}, move_of(move), gain + 1)) << fen;
}

/// What a picker needs, with nothing learnt yet.
class FreshSources {
public:
    MovePicker picker(const Position& position, Move tt_move, Move killer) {
        attacks_.reset(position);
        PieceToHistory* const nothing = &history_->after_nothing();
        return {{position, attacks_, *history_, {nothing, nothing, nothing}, policy_, table_},
                tt_move,
                killer};
    }

private:
    AttackMapStack attacks_;
    std::unique_ptr<MoveHistory> history_ = std::make_unique<MoveHistory>();
    PolicyReader policy_{built_in_policy()};
    TranspositionTable table_{1};
};

TEST(See, UnderstandsScreensAndLegs) {
    expect_see("3k5/9/9/p8/9/9/9/9/9/R3K4 w", "a0a6", 70);
    // A cannon protects over a screen, and not without one.
    expect_see("c2k5/9/b8/p8/9/9/9/9/9/R3K4 w", "a0a6", 70 - 600);
    expect_see("c2k5/9/9/p8/9/9/9/9/9/R3K4 w", "a0a6", 70);
    // The chariot was its own cannon's screen, so the cannon cannot take back.
    expect_see("r2k5/9/9/n8/9/9/R8/9/9/C3K4 w", "a3a6", 300 - 600);
    expect_see("r2k5/9/9/n8/9/9/R8/B8/9/C3K4 w", "a3a6", 300);
    // A horse protects unless its leg is blocked.
    expect_see("3k5/1n7/9/p8/9/9/9/9/9/R3K4 w", "a0a6", 70 - 600);
    expect_see("3k5/1n7/1c7/p8/9/9/9/9/9/R3K4 w", "a0a6", 70);
    // A general cannot take back where it would face the other.
    expect_see("3k5/R2c5/9/9/9/9/9/9/9/4K4 w", "a8d8", 300 - 600);
    expect_see("3k5/R2c5/9/9/9/9/9/9/9/3K5 w", "a8d8", 300);
    // He does not take back outside the palace, though from outside a step leads in.
    expect_see("2bk5/9/9/9/9/9/9/9/9/2R1K4 w", "c0c9", 110);
}

TEST(See, SeesWhatTheMoverUncovers) {
    // By leaving, the chariot stops being a second screen. A horse does not take beyond its leg.
    expect_see("c2k5/9/b8/R8/9/p8/9/9/9/4K4 w", "a6a4", 70 - 600);
    expect_see("3k5/9/9/9/9/1n7/1R7/9/9/4K4 w", "b3b2", 0);
}

TEST(RankedMoves, ComeBestFirst) {
    Random random{2};
    for (const Position& position : random_positions(3, 20)) {
        constexpr int kLargest = (1 << 22) - 1;
        std::vector<int> scores;
        RankedMoves moves;
        moves.assign(legal_moves(position), [&](Move /*move*/) {
            return scores.emplace_back(std::clamp(
                static_cast<int>(random.below(std::size_t{4} * kLargest)) - (2 * kLargest),
                -kLargest, kLargest));
        });
        std::ranges::sort(scores, std::greater{});
        for (const int score : scores) {
            ASSERT_EQ(moves.take_best().score, score);
        }
        EXPECT_FALSE(moves.take_best().move);
    }
}

TEST(Picker, YieldsEachLegalMoveOnceWhateverTheKiller) {
    Random random{1};
    FreshSources sources;
    for (const Position& position : random_positions(5, 300)) {
        const MoveList legal = legal_moves(position);
        const auto any_move = [&] {
            return legal.empty() ? Move{} : legal[random.below(legal.size())];
        };
        const Move first = any_move();
        const Move killer = random.below(2) == 0 ? any_move()
                                                 : Move{kSquares[random.below(kSquareCount)],
                                                        kSquares[random.below(kSquareCount)]};
        MovePicker picker = sources.picker(position, first, killer);
        if (random.below(4) == 0) {
            picker.skip_policy();
        }
        std::vector<Move> picked;
        while (const Move move = picker.next()) {
            picked.push_back(move);
        }
        ASSERT_TRUE(std::ranges::is_permutation(picked, legal)) << testing::PrintToString(position);
        EXPECT_TRUE(picked.empty() || picked[0] == first);
    }
}

TEST(Picker, CanKeepItsQuietMovesToChecks) {
    FreshSources sources;
    const Position position = position_of("4k4/9/9/7N1/9/p8/9/9/9/R2K5 w");
    MovePicker picker = sources.picker(position, Move{}, move_of("a0a1"));
    picker.keep_quiets_to_checks();
    EXPECT_EQ(picker.next(), move_of("a0a4"));
    EXPECT_EQ(picker.next(), move_of("h6f7"));
    EXPECT_EQ(picker.next(), move_of("h6g8"));
    EXPECT_FALSE(picker.next());
}

TEST(Picker, KnowsWhichMovesLoseMaterial) {
    FreshSources sources;
    const Position position = position_of("1r2k4/9/n8/9/9/p8/9/9/9/R2K5 w");
    MovePicker picker = sources.picker(position, Move{}, Move{});
    std::vector<Move> losing;
    while (const Move move = picker.next()) {
        if (picker.loses_more_than(move, 100)) {
            losing.push_back(move);
        }
    }
    // Before the soldier, and on the chariot's file.
    EXPECT_THAT(losing, testing::UnorderedElementsAre(move_of("a0a3"), move_of("a0b0")));
}

TEST(Table, StoresMatesAsDistancesFromThePosition) {
    TranspositionTable table{1};
    table.store(77, 4, {move_of("h2e2"), Score::mate_in(9), 6, Bound::Exact, true});
    const TableEntry entry = table.probe(77, 2);
    EXPECT_EQ(entry.score, Score::mate_in(7));
    EXPECT_EQ(entry.move, move_of("h2e2"));
    EXPECT_EQ(entry.depth, 6);
    EXPECT_EQ(table.probe(78, 2).bound, Bound::None);
    table.clear();
    EXPECT_EQ(table.probe(77, 2).bound, Bound::None);
}

TEST(Table, KeepsNoBoundThatDependsOnThePath) {
    TranspositionTable table{1};
    table.store(77, 0, {Move{}, Score::win_by_rule_in(3), 6, Bound::Exact});
    EXPECT_FALSE(table.probe(77, 0).is_at_least(Score::draw()));
}

TEST(Table, FullOfNonsenseStillGivesLegalLines) {
    Random random{2};
    TranspositionTable table{1};
    const auto worker = std::make_unique<Worker>();
    for (Position position : random_positions(6, 40)) {
        for (const Move move : legal_moves(position)) {
            table.store(
                position.key_after(move), 0,
                {Move{kSquares[random.below(kSquareCount)], kSquares[random.below(kSquareCount)]},
                 Score{static_cast<int>(random.below(4000)) - 2000},
                 static_cast<int>(random.below(9)), static_cast<Bound>(random.below(4))});
        }
        const History history{position, 0};
        const Limits limits{.nodes = 3000};
        const SearchSettings settings;
        SearchControl control;
        control.reset(false);
        SharedSearch shared{{position, history, {}}, limits, settings, control};
        if (!shared.root_moves().empty()) {
            const Report report = worker->run(shared, table, true, {});
            for (const Move move : report.lines[0].moves) {
                ASSERT_TRUE(is_legal(position, move));
                position.make(move);
            }
        }
    }
}

TEST(TimePlan, NeverPlansPastTheClock) {
    for (const int remaining : {15, 100, 2000, 600'000}) {
        for (const int increment : {0, 10, 5000}) {
            for (const int moves : {0, 1, 40}) {
                const TimeLeft clock{Milliseconds{remaining}, Milliseconds{increment}, moves};
                const TimePlan plan{{.clock = clock}, Milliseconds{10}};
                EXPECT_LT(plan.hard_limit().value(), clock.remaining);
                EXPECT_GT(plan.hard_limit().value().count(), 0);
            }
        }
    }
}

TEST(TimePlan, GivesAnUnsettledMoveLonger) {
    const TimePlan plan{{.clock = TimeLeft{Milliseconds{60'000}}}, Milliseconds{10}};
    EXPECT_GT(plan.soft_limit({.iterations = 0, .score_drop = 40, .effort = 0.4}).value(),
              2 * plan.soft_limit({.iterations = 8, .score_drop = 0, .effort = 0.9}).value());
}

}  // namespace
}  // namespace chuhe::test
