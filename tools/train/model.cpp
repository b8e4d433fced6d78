#include "tools/train/model.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <type_traits>

#include "support/error.h"
#include "support/random.h"

namespace chuhe::train {
namespace {

/// The integer that stands for 1.0 in an output bias.
constexpr int kBiasOne = Network::kHiddenOne * Network::kOutputOne;

/// Calls `visit(row, neuron, integer, one)` for each of the network's numbers, with its place in a
/// model and the integer that stands for 1.0.
void for_each_number(auto& network, auto visit) {
    std::size_t first_neuron = 0;
    for (auto& block : network.blocks) {
        const auto visit_row = [&](std::size_t row, auto& integers, int one) {
            for (std::size_t lane = 0; lane < Network::kBlockNeurons; ++lane) {
                visit(row, first_neuron + lane, integers.lanes[lane], one);
            }
        };
        visit_row(rows::kBias, block.bias, Network::kHiddenOne);
        for (std::size_t index = 0; index < 2 * Network::kOutputBuckets; ++index) {
            visit_row(rows::kFirstOutput + index, block.outputs[index / 2][index % 2],
                      Network::kOutputOne);
        }
        for (std::size_t index = 0; index < Input::kPieceCount; ++index) {
            visit_row(rows::kFirstPiece + index, block.pieces[index], Network::kHiddenOne);
        }
        for (std::size_t index = 0; network.shape.has_relations && index < Input::kRelationCount;
             ++index) {
            visit_row(rows::kFirstRelation + index, block.relations[index], Network::kHiddenOne);
        }
        first_neuron += Network::kBlockNeurons;
    }
    for (std::size_t bucket = 0; bucket < Network::kOutputBuckets; ++bucket) {
        visit(rows::kOutputBias, bucket, network.output_biases[bucket], kBiasOne);
    }
}

}  // namespace

Model::Model(NetworkShape shape)
    : shape_{(shape.neurons + Network::kBlockNeurons - 1) / Network::kBlockNeurons *
                 Network::kBlockNeurons,
             shape.has_relations},
      row_count_{shape.has_relations ? rows::kEnd : rows::kFirstFactor},
      lanes_(strip_count() * row_count_) {}

Model::Model(const Network& network) : Model{network.shape} {
    for_each_number(network, [this](std::size_t row, std::size_t neuron, int integer, int one) {
        at(row, neuron) = static_cast<float>(integer) / static_cast<float>(one);
    });
    take_out_factors();
}

/// A network holds only the sums of rows and factors. Each factor is taken to be its rows' mean.
void Model::take_out_factors() {
    const auto for_each_relation = [this](auto visit) {
        for (const rows::Group group : rows::groups(shape_)) {
            for (std::size_t view = 0; group.factors != 0 && view < kViews; ++view) {
                visit(group.first + view, group.factor(view));
            }
        }
    };
    std::vector<float> members(row_count_);
    for_each_relation([&](std::size_t, std::size_t factor) { ++members[factor]; });
    for (std::size_t index = 0; index < strip_count(); ++index) {
        const Strip lanes = strip(index);
        for_each_relation([&](std::size_t row, std::size_t factor) {
            lanes[factor] += lanes[row] * (1 / members[factor]);
        });
        for_each_relation(
            [&](std::size_t row, std::size_t factor) { lanes[row] = lanes[row] - lanes[factor]; });
    }
}

Model Model::grown_to(NetworkShape shape) const {
    Model grown{shape};
    if (grown.strip_count() < strip_count() || grown.row_count_ < row_count_) {
        throw InputError{fmt::format(
            "a network can only grow, and the one to start from has {} neurons and {} relations",
            shape_.neurons, shape_.has_relations ? "has" : "no")};
    }
    for (std::size_t index = 0; index < strip_count(); ++index) {
        std::ranges::copy(strip(index), grown.strip(index).begin());
    }
    return grown;
}

void Model::wake_idle_neurons(std::uint64_t seed) {
    Random random{seed};
    const auto any_up_to = [&random](float most) {
        return (static_cast<float>(random.below(2001)) - 1000) * most / 1000;
    };
    for (std::size_t neuron = 0; neuron < shape_.neurons; ++neuron) {
        std::size_t row = rows::kFirstOutput;
        while (row < rows::kFirstFactor && at(row, neuron) == 0) {
            ++row;
        }
        if (row < rows::kFirstFactor) {
            continue;
        }
        // The output weights are smaller, so as not to drown what other neurons have learnt.
        for (row = rows::kFirstOutput; row < rows::kFirstFactor; ++row) {
            at(row, neuron) = any_up_to(row < rows::kFirstPiece ? 0.01F : 0.05F);
        }
        // A neuron whose sum starts below zero might never learn.
        at(rows::kBias, neuron) = 0.2F;
    }
    mirror_central_rows();
}

void Model::mirror_central_rows() {
    for (std::size_t index = 0; index < strip_count(); ++index) {
        for (const rows::Group group : rows::groups(shape_)) {
            for (std::size_t view = 0; group.is_central && view < kViews; view += kBlackView) {
                strip(index)[group.first + view + kMirroredView] = strip(index)[group.first + view];
            }
        }
    }
}

float Model::limit_of(std::size_t row) const {
    if (row >= rows::kFirstFactor) {
        return kRelationLimit;
    }
    if (row == rows::kBias || row >= rows::kFirstPiece) {
        return static_cast<float>(Network::largest_piece_weight(shape_.has_relations)) /
               Network::kHiddenOne;
    }
    return float{Network::kLargestOutputWeight} / Network::kOutputOne;
}

std::unique_ptr<Network> Model::quantise() const {
    Model summed = *this;
    for (std::size_t index = 0; index < strip_count(); ++index) {
        for (const rows::Group group : rows::groups(shape_)) {
            for (std::size_t view = 0; view < kViews; ++view) {
                summed.strip(index)[group.first + view] = weights_of(strip(index), group, view);
            }
        }
    }
    auto network = std::make_unique<Network>(shape_);
    for_each_number(*network, [&](std::size_t row, std::size_t neuron, auto& integer, int one) {
        const float weight = std::clamp(summed.at(row, neuron), -limit_of(row), limit_of(row));
        integer = static_cast<std::remove_reference_t<decltype(integer)>>(
            std::lrint(weight * static_cast<float>(one)));
    });
    return network;
}

}  // namespace chuhe::train
