#include "eval/evaluator.h"

#include <gtest/gtest.h>

#include <map>
#include <memory>

#include "bitboard/movegen.h"
#include "eval/built_in_network.h"
#include "eval/kernels.h"
#include "eval/wdl.h"
#include "support/random.h"
#include "tests/eval/random_network.h"
#include "tests/support/positions.h"

namespace chuhe::test {
namespace {

class Evaluation : public testing::TestWithParam<std::string> {
protected:
    static const Network* network() {
        static const Network wide = random_network({300, true, true, true});
        static const Network plain = random_network({128, false});
        const std::map<std::string, const Network*> networks{
            {"psqt", nullptr}, {"nnue", &built_in_network()}, {"wide", &wide}, {"plain", &plain}};
        return networks.at(GetParam());
    }
    static int points(const Position& position) {
        return evaluate_scalar(position, network()).points();
    }
};

class AnyWeights : public Evaluation {};

INSTANTIATE_TEST_SUITE_P(Both, Evaluation, testing::Values("psqt", "nnue"),
                         [](const auto& info) { return info.param; });
INSTANTIATE_TEST_SUITE_P(All, AnyWeights, testing::Values("psqt", "nnue", "wide", "plain"),
                         [](const auto& info) { return info.param; });

TEST_P(AnyWeights, IncrementalVectorsEqualAFreshScalarSum) {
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
        ASSERT_EQ(evaluate_once(position, network()).points(), points(position));
    }
}

TEST_P(AnyWeights, IsTheSameMirroredAndFlipped) {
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

TEST_P(Evaluation, NeverFavoursASideThatCannotForceAWin) {
    EXPECT_LE(points(position_of("3k5/9/9/p8/9/9/9/4B4/4A4/2BAK4 w")), 0);
    EXPECT_EQ(points(position_of("3k5/9/9/9/9/9/9/4B4/C8/2B1K4 w")), 0);
    EXPECT_GT(points(position_of("3k5/9/9/9/9/9/9/9/C8/3AK4 w")), 0);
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

TEST(OutputBucket, TellsTheMoversArmyFromTheOthers) {
    const auto bucket = [](std::string_view fen) { return OutputBucket{position_of(fen)}; };
    const std::size_t chariot_to_horse = bucket("3k5/9/n8/9/9/9/9/9/9/4K3R w").index();
    EXPECT_EQ(bucket("3k5/9/c8/9/9/9/9/9/4A4/4K2R1 w").index(), chariot_to_horse);
    EXPECT_EQ(bucket("3k5/9/r8/9/9/9/9/9/9/4K3N b").index(), chariot_to_horse);
    EXPECT_NE(bucket("3k5/9/n8/9/9/9/9/9/9/4K3R b").index(), chariot_to_horse);
    EXPECT_EQ(bucket("3k5/9/nn7/9/9/9/9/9/9/4K3R w").phase(), 0U);
    EXPECT_EQ(bucket("3k5/9/nn7/9/9/9/9/9/9/4K2CR w").phase(), 1U);
    EXPECT_EQ(OutputBucket{Position::start()}.index(), OutputBucket::kCount - 1);
    EXPECT_EQ(OutputBucket{Position::start()}.phase(), OutputBucket::kPhases - 1);
}

void make_later_layers_largest(Network& network, int sign) {
    for (Network::Block& block : network.blocks) {
        block.first_weights[0][0].lanes.fill(LaterLayers::kLargestFirstWeight);
        block.first_weights[0].fill(block.first_weights[0][0]);
    }
    LaterLayers& layers = network.later_layers[0];
    layers.first_biases.lanes.fill(LaterLayers::kLargestBias);
    layers.second_biases.lanes.fill(LaterLayers::kLargestBias);
    layers.second_weights[0].lanes.fill(LaterLayers::kLargestWeight);
    layers.second_weights.fill(layers.second_weights[0]);
    layers.output_weights.lanes.fill(static_cast<std::int16_t>(sign * LaterLayers::kLargestWeight));
}

TEST(Network, DoesNotOverflowAtTheLargestWeights) {
    for (const bool has_relations : {false, true}) {
        Network network{{Network::kMostNeurons, has_relations, false, true}};
        for (const int sign : {1, -1}) {
            for (Network::Block& block : network.blocks) {
                block.bias.lanes.fill(
                    static_cast<std::int16_t>(Network::largest_piece_weight(has_relations)));
                block.pieces[0].fill(block.bias);
                block.relations[0].lanes.fill(Network::kLargestRelationWeight);
                block.relations.fill(block.relations[0]);
                Network::Weights weights{};
                weights.lanes.fill(static_cast<std::int16_t>(sign * Network::kLargestOutputWeight));
                block.outputs.fill({weights, weights});
            }
            make_later_layers_largest(network, sign);
            // The longest lists that there can be, though no position fills them.
            InputChange everything;
            for (std::size_t n = 0; n < InputSet::kMostRelations; ++n) {
                everything.added.pieces.add(Input{}, n < InputSet::kMostPieces);
                everything.added.relations.add(Input{}, has_relations);
            }
            std::vector<Network::Sums> sums(network.blocks.size());
            network.refresh<SimdKernel>(sums, {});
            network.advance<SimdKernel>(sums, sums, everything, {});
            const double direct = 1.0 * kViews * Network::kMostNeurons *
                                  Network::kLargestOutputWeight / Network::kOutputOne;
            const double later =
                2.0 * LaterLayers::kSecondNeurons * LaterLayers::kLargestWeight / LaterLayers::kOne;
            EXPECT_NEAR(network.score<SimdKernel>(sums, Colour::Red, OutputBucket{0}),
                        sign * (direct + later) * kPointsPerLogit, 1);
        }
    }
}

TEST(Wdl, GiveNoWinToASideWithoutThePiecesForOne) {
    const Wdl bare = WdlModel{}(Score{30}, position_of("3k5/9/9/9/9/9/9/9/C8/4K4 w"));
    EXPECT_EQ(bare.draw, 1);
    const Position unarmed = position_of("3k5/9/9/9/9/9/9/9/N8/4K4 b");
    EXPECT_EQ(WdlModel{}(Score{-30}, unarmed).win, 0);
    EXPECT_GT(WdlModel{}(Score{-30}, unarmed).loss, 0);
    EXPECT_EQ(WdlModel{}(Score::mate_in(1), unarmed).win, 1);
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
