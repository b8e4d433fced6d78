#include "tools/train/model.h"

#include <gtest/gtest.h>

#include "eval/built_in_network.h"
#include "eval/network_file.h"
#include "support/random.h"
#include "tests/support/positions.h"

namespace chuhe::test {
namespace {

using train::Model;
using train::Sample;

std::unique_ptr<Model> random_model(std::uint64_t seed) {
    auto model = std::make_unique<Model>();
    model->wake_idle_neurons(seed);
    return model;
}

TEST(Model, HasTheGradientOfFiniteDifferences) {
    constexpr float kNudge = 0.01F;
    const auto model = random_model(1);
    int compared = 0;
    for (const Position& position : random_positions(1, 4)) {
        const Sample sample{position, 0.9F};
        const auto gradient = std::make_unique<Model>();
        EXPECT_FLOAT_EQ(model->backpropagate(sample, *gradient), model->loss(sample));
        // Strides that are prime to the length of a row visit every kind of weight.
        for (std::size_t index = 0; index < model->numbers().size(); ++index) {
            const float slope = gradient->numbers()[index];
            if (index % (slope == 0 ? 211 : 7) != 0) {
                continue;
            }
            float& weight = model->numbers()[index];
            const float kept = weight;
            weight = kept + kNudge;
            const float above = model->loss(sample);
            weight = kept - kNudge;
            const float below = model->loss(sample);
            weight = kept;
            ASSERT_NEAR((above - below) / (2 * kNudge), slope, 1e-4 + (0.02 * std::abs(slope)))
                << index;
            compared += std::abs(slope) > 1e-3 ? 1 : 0;
        }
    }
    EXPECT_GT(compared, 500);
}

TEST(Model, KeepsItsScoresWhenQuantised) {
    const auto model = random_model(2);
    for (float& weight : model->numbers()) {
        weight *= 4;
    }
    model->clip();
    const auto network = model->quantise();
    double error = 0;
    double size = 0;
    for (const Position& position : random_positions(2, 200)) {
        Network::Sums sums;
        sums.refresh(network->hidden, position.setup());
        const double exact = model->output(Sample{position, 0}) * kPointsPerLogit;
        error += std::abs(
            network->score(sums, position.side_to_move(), Network::bucket_of(position)) - exact);
        size += std::abs(exact);
    }
    EXPECT_LT(error, 0.06 * size);
}

TEST(Model, TakesANetworksWeightsExactly) {
    const auto model = std::make_unique<Model>(built_in_network());
    EXPECT_EQ(checksum_of(*model->quantise()), checksum_of(built_in_network()));
}

TEST(Model, WakesOnlyTheNeuronsWithoutWeights) {
    const auto model = std::make_unique<Model>();
    model->numbers()[Model::kNeurons] = 0.5F;
    model->wake_idle_neurons(1);
    EXPECT_EQ(model->numbers()[0], 0);
    EXPECT_EQ(model->numbers()[Model::kNeurons], 0.5F);
    EXPECT_NE(model->numbers()[1], 0);
}

}  // namespace
}  // namespace chuhe::test
