// What the trainer takes from the tables.
#include "bitboard/movegen.h"
#include "support/random.h"
#include "tests/tools/tablebase/tables.h"
#include "tools/train/targets.h"

namespace chuhe::test {
namespace {

using Teaching = WithTables;

TEST_F(Teaching, SamplesWinsDrawsAndLosses) {
    std::vector<train::Sample> samples;
    train::Targets{.tablebases = generate({"KPK"})}.append_endgames(300, 1, samples);
    ASSERT_EQ(samples.size(), 300U);
    const auto count = [&](auto has) {
        return std::ranges::count_if(samples, has, &train::Sample::target);
    };
    const auto wins = count([](float target) { return target > 0.85F; });
    const auto losses = count([](float target) { return target < 0.15F; });
    const auto draws = count([](float target) { return target == 0.5F; });
    EXPECT_GT(std::min({wins, draws, losses}), 10);
    EXPECT_EQ(wins + draws + losses, 300);
}

/// Random moves, with captures first, until the tables say that the mover has lost.
train::TrainingGame game_into(const tablebase::Tablebases& tables, Position& position) {
    for (Random random{1};;) {
        train::TrainingGame game;
        position = Position::start();
        while (game.moves.size() < 300 && has_legal_move(position)) {
            const MoveList captures = legal_captures(position);
            const MoveList moves = captures.empty() ? legal_moves(position) : captures;
            game.moves.push_back({moves[random.below(moves.size())], 0});
            if (tables.probe(position).value_or(tablebase::Dtm{}).is_loss()) {
                return game;
            }
            position.make(game.moves.back().move);
        }
    }
}

TEST_F(Teaching, CorrectsAGameThatWasCalledDrawn) {
    const tablebase::SharedTablebases tables = generate({"KRKAB"});
    Position lost = Position::start();
    const train::TrainingGame game = game_into(*tables, lost);
    std::vector<train::Sample> samples;
    train::Targets{.lambda = 1, .tablebases = tables}.append_game(game, samples);
    // The last position's result flows back to the start.
    EXPECT_LT(samples.back().target, 0.15F);
    EXPECT_GT(std::abs(samples.front().target - 0.5F), 0.35F);
    samples.clear();
    train::Targets{.lambda = 1}.append_game(game, samples);
    EXPECT_EQ(samples.front().target, 0.5F);
}

TEST_F(Teaching, CarriesAResultFurtherBackInAnEnding) {
    const tablebase::SharedTablebases tables = generate({"KRKAB"});
    Position lost = Position::start();
    train::TrainingGame game = game_into(*tables, lost);
    game.result = win_for(lost.side_to_move());
    std::vector<train::Sample> samples;
    train::Targets{.lambda = 1.0F / 16}.append_game(game, samples);
    // Halfway from a level score to the win.
    EXPECT_FLOAT_EQ(samples.back().target, 0.75F);
}

}  // namespace
}  // namespace chuhe::test
