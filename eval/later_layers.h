// Two small layers after the accumulator, which add a correction to the network's direct output.
// They can weigh one thing by another, such as an attack by the defenders that are left.
//
//     accumulator  ->  2 x 128 bytes  ->  16 neurons  ->  32 neurons  ->  1 number
//
// A byte is the mean of a neuron's clamped sums for the board and for its mirror image, from the
// mover's perspective or from the other's. Each later neuron is clamped to between 0 and 1, and
// hands on that and its square.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "eval/row.h"

namespace chuhe {

/// A layer's inputs are packed into words of 32 bits, four bytes or two 16-bit numbers to a word.
/// Each word has a row, with a like word of weights for every neuron. So one multiplication of
/// vectors applies a word to many neurons, and their sums never have to be added across lanes.
template <std::size_t Words, std::size_t Neurons, class Number>
using LayerWeights =
    std::array<Row<Neurons * sizeof(std::int32_t) / sizeof(Number), Number>, Words>;

struct LaterLayers {
    static constexpr std::size_t kFirstNeurons = 16;
    static constexpr std::size_t kSecondNeurons = 32;

    /// What stands for 1.0 in the first layer's inputs and weights is 1 << kByteBits. In all other
    /// inputs and weights it is kOne. A bias is on the scale of their product.
    static constexpr int kByteBits = 7;
    static constexpr int kBits = 10;
    static constexpr int kOne = 1 << kBits;

    /// With these bounds, no sum can leave 32 bits.
    static constexpr int kLargestFirstWeight = 127;
    static constexpr int kLargestWeight = 4 * kOne;
    static constexpr int kLargestBias = kLargestWeight * kOne;
    static_assert(std::int64_t{2 * kSecondNeurons} * kLargestWeight * kOne <= INT32_MAX);

    /// The first layer's weights belong to the blocks of the accumulator.
    using FirstSums = Row<kFirstNeurons, std::int32_t>;

    FirstSums first_biases;
    Row<kSecondNeurons, std::int32_t> second_biases;
    LayerWeights<kFirstNeurons, kSecondNeurons, std::int16_t> second_weights;
    /// For each second neuron, the weights of its value and of its square.
    Row<2 * kSecondNeurons> output_weights;
};

}  // namespace chuhe
