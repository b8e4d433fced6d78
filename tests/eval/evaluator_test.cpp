#include "eval/evaluator.h"

#include <gtest/gtest.h>

#include <memory>

#include "bitboard/movegen.h"
#include "eval/built_in_network.h"
#include "eval/wdl.h"
#include "support/random.h"
#include "tests/support/positions.h"

namespace chuhe::test {
namespace {

class Evaluation : public testing::TestWithParam<std::string> {
protected:
    static const Network* network() { return GetParam() == "nnue" ? &built_in_network() : nullptr; }
    static int points(const Position& position) {
        return evaluate_scalar(position, network()).points();
    }
};

INSTANTIATE_TEST_SUITE_P(Both, Evaluation, testing::Values("psqt", "nnue"),
                         [](const auto& info) { return info.param; });

TEST_P(Evaluation, IncrementalVectorsEqualAFreshScalarSum) {
    Random random{1};
    const auto evaluator = std::make_unique<Evaluator>();
    for (Position position : random_positions(1, 40)) {
        evaluator->reset(position, network());
        std::vector<Change> line;
        for (int step = 0; step < 100; ++step) {
            const MoveList moves = legal_moves(position);
            if (!moves.empty() && random.below(3) != 0) {
                line.push_back(position.make(moves[random.below(moves.size())]));
                evaluator->push(line.back());
            } else if (!line.empty()) {
                position.unmake(line.back());
                line.pop_back();
                evaluator->pop();
            }
            // Not at every step, so that the lazy sums fall behind.
            if (random.below(3) == 0) {
                ASSERT_EQ(evaluator->evaluate(position).points(), points(position));
            }
        }
    }
}

TEST_P(Evaluation, IsTheSameMirroredAndFlipped) {
    for (const Position& position : random_positions(2, 300)) {
        EXPECT_EQ(points(Position{position.setup().mirrored()}), points(position));
        EXPECT_EQ(points(Position{position.setup().flipped()}), points(position));
    }
}

TEST_P(Evaluation, RanksThePieces) {
    const auto without = [](std::string_view square) {
        chuhe::Setup setup = Position::start().setup();
        setup.board[*Square::parse(square)] = Piece{};
        return points(Position{setup});
    };
    EXPECT_LT(std::abs(points(Position::start())), 100);
    EXPECT_GT(without("a9"), without("b9"));
    EXPECT_GT(without("b9"), without("a6"));
    EXPECT_LT(without("a0"), -400);
}

TEST_P(Evaluation, NeverFavoursASideThatCannotAttack) {
    EXPECT_LE(points(position_of("3k5/9/9/p8/9/9/9/4B4/4A4/2BAK4 w")), 0);
}

TEST_P(Evaluation, GivesEveryPieceAShare) {
    const std::vector<Contribution> shares = contributions(Position::start(), network());
    ASSERT_EQ(shares.size(), 32U);
    for (const auto& [square, piece, share] : shares) {
        EXPECT_EQ(Position::start().at(square), piece);
        if (piece.type() == PieceType::Chariot) {
            EXPECT_GT(share, 400);
        }
    }
}

TEST(Network, DoesNotOverflowAtTheLargestWeights) {
    const auto network = std::make_unique<Network>();
    network->hidden.bias.lanes.fill(Network::kLargestHiddenWeight);
    network->hidden.rows.fill(network->hidden.bias);
    for (const int sign : {1, -1}) {
        Row<Network::kWidth> weights{};
        weights.lanes.fill(static_cast<std::int16_t>(sign * Network::kLargestOutputWeight));
        network->outputs.fill({{weights, weights}, 0});
        Network::Sums sums;
        sums.refresh(network->hidden, Position::start().setup());
        const double exact = 2.0 * Network::kWidth * sign * Network::kLargestOutputWeight /
                             Network::kOutputOne * kPointsPerLogit;
        EXPECT_NEAR(network->score(sums, Colour::Red, 0), exact, 1);
    }
}

TEST(Wdl, AreProbabilitiesThatGrowWithTheScore) {
    const WdlModel model;
    double last_win = 0;
    for (int points = -2000; points <= 2000; points += 50) {
        const Wdl wdl = model(Score{points});
        EXPECT_GT(wdl.win, last_win);
        EXPECT_GE(wdl.draw, 0);
        EXPECT_DOUBLE_EQ(wdl.loss, model(Score{-points}).win);
        last_win = wdl.win;
    }
    EXPECT_EQ(model(Score::mate_in(3)).win, 1);
    EXPECT_EQ(model(Score::mated_in(2)).loss, 1);
}

}  // namespace
}  // namespace chuhe::test
