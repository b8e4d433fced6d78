#pragma once

#include "eval/network_file.h"
#include "support/random.h"

namespace chuhe::test {

/// Every row differs, so that a wrong input shows in the score.
inline Network random_network(NetworkShape shape) {
    Random random{shape.neurons};
    const auto scatter = [&random]<class Number>(Row<Network::kBlockNeurons, Number>& row) {
        for (Number& weight : row.lanes) {
            weight = static_cast<Number>(static_cast<int>(random.below(41)) - 20);
        }
    };
    Network network{shape};
    for (Network::Block& block : network.blocks) {
        block.bias.lanes.fill(100);
        std::ranges::for_each(block.pieces, scatter);
        std::ranges::for_each(
            std::span{block.relations}.first(shape.has_relations ? block.relations.size() : 0),
            scatter);
        for (auto& outputs : block.outputs) {
            std::ranges::for_each(outputs, scatter);
        }
    }
    // A file holds only what the shape has, and the central file's rows once.
    return *decode_network(encode_network(network));
}

}  // namespace chuhe::test
