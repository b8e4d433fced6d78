#include "eval/network.h"

namespace chuhe {

void Network::mirror_neurons() {
    const auto copy_half = [](const Row<kWidth>& from, Row<kWidth>& to) {
        std::copy_n(from.lanes.begin(), kNeurons, to.lanes.begin() + kNeurons);
    };
    copy_half(hidden.bias, hidden.bias);
    for_each_placement([&](Piece piece, Square square) {
        const Placement placement{piece, square};
        copy_half(hidden.rows[placement.mirrored().index()], hidden.rows[placement.index()]);
    });
    for (Output& output : outputs) {
        for (Row<kWidth>& weights : output.weights) {
            copy_half(weights, weights);
        }
    }
}

}  // namespace chuhe
