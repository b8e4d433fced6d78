#include "tools/train/model.h"

#include <gtest/gtest.h>

#include "eval/evaluator.h"
#include "eval/kernels.h"
#include "eval/network_file.h"
#include "support/random.h"
#include "tests/eval/random_network.h"
#include "tests/support/positions.h"
#include "tests/support/refusal.h"
#include "tools/train/learner.h"
#include "tools/train/tail.h"

namespace chuhe::test {
namespace {

using train::Lanes;
using train::Model;
using train::Pass;
using train::Sample;
namespace rows = train::rows;

double run_forward(const Model& model, Pass& pass, std::span<const Sample> samples) {
    static std::vector<Lanes> scratch(rows::kEnd);
    pass.begin(samples);
    for (std::size_t strip = 0; strip < model.strip_count(); ++strip) {
        pass.forward(strip, scratch);
    }
    return pass.finish();
}

std::vector<Sample> random_samples(std::uint64_t seed, int count) {
    std::vector<Sample> samples;
    for (const Position& position : random_positions(seed, count)) {
        samples.emplace_back(position, 0.9F);
    }
    return samples;
}

TEST(Model, HasTheGradientOfFiniteDifferences) {
    constexpr float kNudge = 0.003F;
    Model model{NetworkShape{128, true, true, true}};
    model.wake_idle_neurons(1);
    for (std::size_t row = rows::kFirstPhase; row < rows::kFirstPiece; ++row) {
        model.strip(0)[row] = model.strip(0)[row] * 50;
    }
    // Finite differences are wrong at the edge of a clamp. This puts the sums far from both edges,
    // half of them between the two and half below zero.
    for (std::size_t neuron = 0; neuron < Lanes::kCount; ++neuron) {
        model.at(rows::kBias, neuron) = neuron % 2 == 0 ? 0.5F : -1.0F;
        for (std::size_t row = rows::kFirstPiece; row < rows::kFirstTable; ++row) {
            model.at(row, neuron) /= 4;
        }
    }
    // The later layers wake with output weights that cancel, so no slope would pass through them.
    for (std::size_t phase = 0; phase < Network::kPhases; ++phase) {
        std::ranges::fill(model.strip(0).subspan(rows::tail(phase) + train::Tail::output(0), 4),
                          Lanes{-0.03F});
    }
    const std::vector<Sample> samples = random_samples(1, 2);
    Pass pass{model};
    run_forward(model, pass, samples);
    std::vector<Lanes> gradient(model.row_count());
    pass.backward(0, gradient);

    // Each is a weight's row, and for the central file the row that is tied to it.
    std::vector<std::pair<std::size_t, std::size_t>> tried;
    tried.reserve(model.row_count());
    for (std::size_t row = 0; row < rows::kFirstFactor; ++row) {
        if ((row < rows::kFirstPiece && row != rows::kNone) || row >= rows::kFirstLater) {
            tried.emplace_back(row, row);
        }
    }
    for (const rows::Group group : pass.used_groups()) {
        const std::size_t view = tried.size() % kViews;
        const std::size_t row = group.first + view;
        tried.emplace_back(row, group.is_central ? row ^ kMirroredView : row);
        if (group.first >= rows::kFirstRelation) {
            tried.emplace_back(group.factors[view], group.factors[view]);
        }
    }
    int compared = 0;
    for (const auto& [row, tied] : tried) {
        const std::size_t neuron = row % Lanes::kCount;
        const float kept = model.at(row, neuron);
        std::array<double, 3> losses{};
        for (std::size_t index = 0; const float nudge : {kNudge, -kNudge, 0.0F}) {
            model.at(row, neuron) = model.at(tied, neuron) = kept + nudge;
            losses.at(index++) = run_forward(model, pass, samples);
        }
        const float slope = gradient[row][neuron];
        ASSERT_NEAR((losses[0] - losses[1]) / (2 * kNudge), slope, 1e-4 + (0.03 * std::abs(slope)))
            << row;
        compared += std::abs(slope) > 1e-3 ? 1 : 0;
    }
    EXPECT_GT(compared, 50);
}

TEST(Model, TakesANetworksWeightsAndScores) {
    const Network network = random_network({256, true, true, true});
    const Model model{network};
    EXPECT_TRUE(encode_network(*model.quantise()) == encode_network(network));

    // The later layers' inputs are rounded to a byte, so the scores differ a little.
    Pass pass{model};
    run_forward(model, pass, random_samples(2, 100));
    std::vector<Network::Sums> sums(network.blocks.size());
    for (std::size_t index = 0; const Position& position : random_positions(2, 100)) {
        network.refresh<SimdKernel>(sums, {position, true});
        EXPECT_NEAR(
            network.score<SimdKernel>(sums, position.side_to_move(), OutputBucket{position}),
            pass.output(index++) * kPointsPerLogit, 20);
    }
}

TEST(Model, OnceDitheredKeepsAChangeOfLessThanAnIntegerOnAverage) {
    const Network network = random_network({128, true, false, true});
    Model model = Model::dithered(network);
    EXPECT_TRUE(encode_network(*model.quantise()) == encode_network(network));
    for (std::size_t row = rows::kFirstPiece; row < rows::kFirstTable; ++row) {
        model.strip(0)[row] += Lanes{0.1F / Network::kHiddenOne};
    }
    const std::unique_ptr<Network> moved = model.quantise();
    double gain = 0;
    for (std::size_t row = 0; row < Input::kPieceCount; ++row) {
        for (std::size_t lane = 0; lane < Lanes::kCount; ++lane) {
            gain += moved->blocks[0].pieces[0][row].lanes[lane] -
                    network.blocks[0].pieces[0][row].lanes[lane];
        }
    }
    EXPECT_NEAR(gain / (Input::kPieceCount * Lanes::kCount), 0.1, 0.02);
}

TEST(Model, ScoresAsBeforeWhenItGrows) {
    const Network small = random_network({128, true});
    Model model = Model{small}.grown_to({256, true, true, true});
    model.wake_idle_neurons(1);
    const std::unique_ptr<Network> grown = model.quantise();
    EXPECT_NE(grown->later_layers[0].second_biases.lanes[0], 0);
    EXPECT_NE(grown->later_layers[0].output_weights.lanes[0], 0);
    EXPECT_NE(grown->blocks[1].outputs[0][0].lanes[0], 0);
    for (const Position& position : random_positions(4, 50)) {
        EXPECT_EQ(evaluate_scalar(position, grown.get()), evaluate_scalar(position, &small));
    }
}

TEST(Pass, LosesTheSquareOfTheError) {
    const Model model{NetworkShape{128, false}};
    Pass pass{model};
    // A model of zeros expects 0.5, and the target is 0.9.
    EXPECT_NEAR(run_forward(model, pass, random_samples(1, 1)), 0.4 * 0.4, 1e-6);
}

TEST(Model, TakesTheMeanOfOneShapeOnly) {
    std::vector models(3, Model{NetworkShape{128, false}});
    models[0].at(rows::kFirstPiece, 100) = 0.5F;
    models[2].at(rows::kFirstPiece, 100) = 0.25F;
    EXPECT_FLOAT_EQ(Model::mean_of(models).at(rows::kFirstPiece, 100), 0.25F);
    models.emplace_back(NetworkShape{128, true});
    EXPECT_THAT([&] { return Model::mean_of(models); }, refuses_with("shapes"));
}

TEST(Model, GrowsAndWakesOnlyTheNeuronsWithoutWeights) {
    Model narrow{NetworkShape{128, false}};
    narrow.at(rows::kFirstPhase, 0) = 0.5F;
    Model model = narrow.grown_to({200, true});
    EXPECT_EQ(model.shape(), (NetworkShape{256, true}));
    model.wake_idle_neurons(1);
    EXPECT_EQ(model.at(rows::kBias, 0), 0);
    EXPECT_EQ(model.at(rows::kFirstPhase, 0), 0.5F);
    EXPECT_NE(model.at(rows::kFirstPhase, 254), 0);
    // The last has no twin, so it gets inputs but no output weights yet.
    EXPECT_NE(model.at(rows::kBias, 255), 0);
    EXPECT_THAT([&] { return model.grown_to({256, false}); }, refuses_with("only grow"));
}

TEST(Learner, DecaysARelationAsHardAsItIsAsked) {
    const std::vector<Sample> samples = random_samples(3, 1);
    const std::size_t relation = samples[0].rows[samples[0].piece_count];
    const auto weight_after = [&](float decay) {
        train::Checkpoint state{.model = Model{NetworkShape{128, true}}};
        state.model.at(relation, 0) = 0.2F;
        train::Learner{state, 1}.learn(samples, {.rate = 0.01F, .relation_decay = decay});
        return state.model.at(relation, 0);
    };
    EXPECT_NEAR(weight_after(0), 0.2, 0.001);
    EXPECT_NEAR(weight_after(50), 0.1, 0.001);
}

TEST(Learner, TakesTheSameStepsOnAnyNumberOfThreads) {
    const std::vector<Sample> samples = random_samples(3, 50);
    const auto trained = [&](int threads) {
        train::Checkpoint state{.model = Model{NetworkShape{128, true, true, true}}};
        state.model.wake_idle_neurons(1);
        train::Learner learner{state, threads};
        const double before = learner.learn(samples, {0.01F, 0.01F});
        EXPECT_LT(learner.learn(samples, {0.01F, 0.01F}), before);
        return encode_network(*state.model.quantise());
    };
    EXPECT_TRUE(trained(1) == trained(3));
}

}  // namespace
}  // namespace chuhe::test
