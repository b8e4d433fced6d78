#pragma once

#include "eval/network_file.h"
#include "support/random.h"

namespace chuhe::test {

/// Every row differs, so that a wrong input shows in the score.
inline Network random_network(NetworkShape shape) {
    Random random{shape.neurons};
    const auto up_to = [&random](int most) {
        return [&random, most]<std::size_t Width, class Number>(Row<Width, Number>& row) {
            for (Number& weight : row.lanes) {
                weight = static_cast<Number>(
                    static_cast<int>(random.below(static_cast<unsigned>((2 * most) + 1))) - most);
            }
        };
    };
    const auto scatter = up_to(20);
    Network network{shape};
    for (Network::Block& block : network.blocks) {
        block.bias.lanes.fill(100);
        for (auto& table : block.pieces) {
            std::ranges::for_each(table, scatter);
        }
        for (auto& weights : block.first_weights) {
            std::ranges::for_each(weights, scatter);
        }
        std::ranges::for_each(
            std::span{block.relations}.first(shape.has_relations ? block.relations.size() : 0),
            scatter);
        for (auto& outputs : block.outputs) {
            std::ranges::for_each(outputs, scatter);
        }
    }
    for (LaterLayers& layers : network.later_layers) {
        up_to(10'000)(layers.first_biases);
        std::ranges::for_each(layers.second_weights, up_to(500));
        up_to(500'000)(layers.second_biases);
        up_to(500)(layers.output_weights);
    }
    // A file holds only what the shape has, and the central file's rows once.
    return *decode_network(encode_network(network));
}

}  // namespace chuhe::test
