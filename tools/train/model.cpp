#include "tools/train/model.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <type_traits>

#include "support/refuse.h"
#include "tools/train/tail.h"

namespace chuhe::train {
namespace {

/// The integer that stands for 1.0 in an output bias.
constexpr int kBiasOne = Network::kHiddenOne * Network::kOutputOne;

/// Calls `visit(row, neuron, integer, one)` for each number of a phase's later layers but the first
/// one's weights, with its place in a model and the integer that stands for 1.0.
void for_each_tail_number(auto& layers, std::size_t first_row, auto visit) {
    constexpr int kOne = LaterLayers::kOne;
    for (std::size_t input = 0; input < LaterLayers::kFirstNeurons; ++input) {
        visit(first_row + Tail::kFirstBiases, input, layers.first_biases.lanes[input],
              1 << (2 * LaterLayers::kByteBits));
    }
    for (std::size_t neuron = 0; neuron < LaterLayers::kSecondNeurons; ++neuron) {
        const auto visit_neuron = [&](std::size_t row, auto& integer, int one) {
            visit(first_row + row + (neuron / Lanes::kCount), neuron % Lanes::kCount, integer, one);
        };
        visit_neuron(Tail::kSecondBiases, layers.second_biases.lanes[neuron], kOne * kOne);
        for (std::size_t power = 0; power < 2; ++power) {
            const std::size_t lane = (2 * neuron) + power;
            for (std::size_t input = 0; auto& weights : layers.second_weights) {
                visit_neuron(Tail::second(input++, power), weights.lanes[lane], kOne);
            }
            visit_neuron(Tail::output(power), layers.output_weights.lanes[lane], kOne);
        }
    }
}

/// Likewise for all of the network's numbers.
void for_each_number(auto& network, auto visit) {
    std::size_t first_neuron = 0;
    for (auto& block : network.blocks) {
        const auto visit_row = [&](std::size_t place, auto& integers, int one) {
            for (std::size_t lane = 0; lane < Network::kBlockNeurons; ++lane) {
                visit(place, first_neuron + lane, integers.lanes[lane], one);
            }
        };
        visit_row(rows::kBias, block.bias, Network::kHiddenOne);
        for (std::size_t index = 0; index < 2 * OutputBucket::kCount; ++index) {
            visit_row(rows::kFirstOutput + index, block.outputs[index / 2][index % 2],
                      Network::kOutputOne);
        }
        std::size_t row = network.shape.has_general_tables ? rows::kFirstTable : rows::kFirstPiece;
        for (auto& table : std::span{block.pieces}.first(network.shape.tables())) {
            for (auto& weights : table) {
                visit_row(row++, weights, Network::kHiddenOne);
            }
        }
        for (std::size_t phase = 0; phase < Network::kPhases; ++phase) {
            for (std::size_t byte = 0; byte < 2 * Network::kBlockNeurons; ++byte) {
                auto& weights = block.first_weights[phase][byte / 4].lanes;
                for (std::size_t later = 0; later < LaterLayers::kFirstNeurons; ++later) {
                    visit(rows::later(phase, byte % 2) + later, first_neuron + (byte / 2),
                          weights[(4 * later) + (byte % 4)], 1 << LaterLayers::kByteBits);
                }
            }
        }
        for (std::size_t index = 0; network.shape.has_relations && index < Input::kRelationCount;
             ++index) {
            visit_row(rows::kFirstRelation + index, block.relations[index], Network::kHiddenOne);
        }
        first_neuron += Network::kBlockNeurons;
    }
    for (std::size_t phase = 0; phase < Network::kPhases; ++phase) {
        visit(rows::kOutputBias, phase, network.output_biases[phase], kBiasOne);
        for_each_tail_number(network.later_layers[phase], rows::tail(phase), visit);
    }
}

float any_up_to(float most, Random& random) {
    return (static_cast<float>(random.below(2001)) - 1000) * most / 1000;
}

Lanes any_lanes_up_to(float most, Random& random) {
    Lanes lanes;
    std::generate_n(lanes.data(), Lanes::kCount, [&] { return any_up_to(most, random); });
    return lanes;
}

}  // namespace

Model::Model(NetworkShape shape)
    : shape_{(shape.neurons + Network::kBlockNeurons - 1) / Network::kBlockNeurons *
                 Network::kBlockNeurons,
             shape.has_relations, shape.has_general_tables, shape.has_later_layers},
      row_count_{shape.has_relations ? rows::kEnd : rows::kFirstFactor},
      lanes_(strip_count() * row_count_) {}

Model::Model(const Network& network) : Model{network.shape} {
    for_each_number(network, [this](std::size_t row, std::size_t neuron, int integer, int one) {
        at(row, neuron) = static_cast<float>(integer) / static_cast<float>(one);
    });
    take_out_factors();
}

Model Model::dithered(const Network& network) {
    Model model{network};
    Random random{network.checksum};
    for_each_number(network, [&](std::size_t row, std::size_t neuron, int integer, int one) {
        // A zero stays, since idle neurons are known by their zeros. The output biases and the
        // later layers' tails have steps so fine that rounding loses nothing.
        if (integer != 0 && one <= Network::kHiddenOne) {
            model.at(row, neuron) += any_up_to(0.499F, random) / static_cast<float>(one);
        }
    });
    model.mirror_central_rows();
    return model;
}

/// A network holds only the sums of rows and factors. Each factor is taken to be its rows' mean.
void Model::take_out_factors() {
    const auto for_each_pair = [this](auto visit) {
        for (const rows::Group group : rows::groups(shape_)) {
            for (std::size_t view = 0; view < kViews && group.factors[view] != rows::kNone;
                 ++view) {
                visit(group.first + view, group.factors[view]);
            }
        }
    };
    std::vector<float> members(row_count_);
    for_each_pair([&](std::size_t, std::size_t factor) { ++members[factor]; });
    for (std::size_t index = 0; index < strip_count(); ++index) {
        const Strip lanes = strip(index);
        for_each_pair([&](std::size_t row, std::size_t factor) {
            lanes[factor] += lanes[row] * (1 / members[factor]);
        });
        for_each_pair(
            [&](std::size_t row, std::size_t factor) { lanes[row] = lanes[row] - lanes[factor]; });
    }
}

Model Model::mean_of(std::span<const Model> models) {
    Model mean{models.front().shape()};
    for (const Model& model : models) {
        if (model.shape() != mean.shape()) {
            refuse("the networks differ in their shapes, so they have no mean");
        }
        for (std::size_t index = 0; index < mean.lanes_.size(); ++index) {
            mean.lanes_[index] += model.lanes_[index] * (1 / static_cast<float>(models.size()));
        }
    }
    return mean;
}

Model Model::grown_to(NetworkShape shape) const {
    Model grown{shape};
    if (grown.strip_count() < strip_count() || grown.row_count_ < row_count_ ||
        shape.tables() < shape_.tables()) {
        refuse(
            "a network can only grow, and the one to start from has {} neurons, {} relations and "
            "{} tables",
            shape_.neurons, shape_.has_relations ? "has" : "no", shape_.tables());
    }
    for (std::size_t index = 0; index < strip_count(); ++index) {
        std::ranges::copy(strip(index), grown.strip(index).begin());
    }
    return grown;
}

/// At a low rate, a neuron whose output weights start smaller than the others' never comes to
/// matter. So neurons wake as large as those, but as twins with opposite output weights, which
/// cancel until they learn apart.
void Model::wake_idle_neurons(std::uint64_t seed) {
    Random random{seed};
    const auto is_idle = [this](std::size_t first, std::size_t end, std::size_t neuron) {
        while (first < end && at(first, neuron) == 0) {
            ++first;
        }
        return first == end;
    };
    // A third of the largest output weight is a usual one. A new model has none, and starts small.
    float output_size = 0.01F;
    for (std::size_t neuron = 0; neuron < shape_.neurons; ++neuron) {
        output_size = std::max(output_size, std::abs(at(rows::kFirstPhase, neuron)) / 3);
    }
    // The neuron that woke last, while it waits for the next to be its twin.
    std::optional<std::size_t> twin;
    for (std::size_t neuron = 0; neuron < shape_.neurons; ++neuron) {
        if (!is_idle(rows::kFirstPhase, rows::kFirstLater, neuron)) {
            continue;
        }
        // A neuron whose sum starts below zero might never learn.
        at(rows::kBias, neuron) = 0.1F;
        for (std::size_t row = rows::kFirstPiece; row < rows::kFirstTable; ++row) {
            at(row, neuron) = twin ? at(row, *twin) : any_up_to(0.08F, random);
        }
        for (std::size_t side = 0; twin && side < 2; ++side) {
            const float weight = any_up_to(output_size, random);
            for (std::size_t phase = 0; phase < Network::kPhases; ++phase) {
                at(rows::phase(phase, side), *twin) = weight;
                at(rows::phase(phase, side), neuron) = -weight;
            }
        }
        twin = twin ? std::nullopt : std::optional{neuron};
    }
    if (shape_.has_later_layers && is_idle(rows::kFirstTail, rows::kFirstFactor, 0)) {
        wake_later_layers(random);
    }
    mirror_central_rows();
}

/// Each layer's second half copies its first, and the output subtracts one half from the other.
void Model::wake_later_layers(Random& random) {
    constexpr std::size_t kHalf = LaterLayers::kFirstNeurons / 2;
    for (std::size_t row = rows::kFirstLater; row < rows::kFirstTail; ++row) {
        const bool is_twin = (row - rows::kFirstLater) % LaterLayers::kFirstNeurons >= kHalf;
        for (std::size_t index = 0; index < strip_count(); ++index) {
            strip(index)[row] = is_twin ? strip(index)[row - kHalf] : any_lanes_up_to(0.2F, random);
        }
    }
    for (std::size_t phase = 0; phase < Network::kPhases; ++phase) {
        const Strip tail = strip(0).subspan(rows::tail(phase));
        std::ranges::fill(tail.first(Tail::second(0, 0)), Lanes{0.4F});
        for (std::size_t power = 0; power < 2; ++power) {
            for (std::size_t input = 0; input < kHalf; ++input) {
                tail[Tail::second(input, power)] = any_lanes_up_to(0.6F, random);
                tail[Tail::second(input + kHalf, power) + 1] = tail[Tail::second(input, power)];
            }
            tail[Tail::output(power)] = any_lanes_up_to(0.4F, random);
            tail[Tail::output(power) + 1] = tail[Tail::output(power)] * -1;
        }
    }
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
    const auto ratio = [](int largest, int one) {
        return static_cast<float>(largest) / static_cast<float>(one);
    };
    if (row >= rows::kFirstFactor) {
        return ratio(Network::kLargestRelationWeight, Network::kHiddenOne);
    }
    if (row >= rows::kFirstTail) {
        return ratio(LaterLayers::kLargestWeight, LaterLayers::kOne);
    }
    if (row >= rows::kFirstLater) {
        return ratio(LaterLayers::kLargestFirstWeight, 1 << LaterLayers::kByteBits);
    }
    if (row == rows::kBias || (row >= rows::kFirstPiece && row < rows::kFirstOutput)) {
        return ratio(Network::largest_piece_weight(shape_.has_relations), Network::kHiddenOne);
    }
    return ratio(Network::kLargestOutputWeight, Network::kOutputOne);
}

std::unique_ptr<Network> Model::quantise() const {
    Model summed = *this;
    for (std::size_t index = 0; index < strip_count(); ++index) {
        for (const rows::Group group : rows::groups(shape_)) {
            add_factors(index, group, summed.strip(index));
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
