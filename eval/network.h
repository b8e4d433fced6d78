// The learned evaluation, an NNUE: one hidden layer, kept in an accumulator, with SCReLU.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "bitboard/material.h"
#include "eval/accumulator.h"
#include "eval/wdl.h"

namespace chuhe {

/// Each side's perspective is summed into kWidth neurons. They come in pairs: the second half has
/// the weights of the first on the mirrored board, and the same output weights. So a position and
/// its mirror image score exactly alike, and no move ever forces a refresh of the accumulator.
struct Network {
    static constexpr std::size_t kNeurons = 128;
    static constexpr std::size_t kWidth = 2 * kNeurons;
    /// The output bucket is picked by how many chariots, horses and cannons are left.
    static constexpr std::size_t kOutputBuckets = 4;

    /// The quantisation, often QA and QB: what stands for 1.0 in the hidden layer and the output.
    static constexpr int kHiddenOne = 255;
    static constexpr int kOutputOne = 64;

    // These bounds rule out overflow. A sum holds a bias and at most 32 rows. An output weight is
    // multiplied by an activation in 16 bits, and all the products are added in 32.
    static constexpr int kLargestHiddenWeight = 990;
    static constexpr int kLargestOutputWeight = 127;
    static constexpr int kLargestOutputBias = 1 << 20;
    static_assert(33 * kLargestHiddenWeight <= INT16_MAX);
    static_assert(kHiddenOne * kLargestOutputWeight <= INT16_MAX);
    static_assert(std::int64_t{kWidth} * kHiddenOne * kHiddenOne * kLargestOutputWeight <=
                  INT32_MAX);

    using Sums = Accumulator<kWidth, 2>;
    using Stack = AccumulatorStack<kWidth, 2>;

    struct Output {
        /// For the perspective of the side to move, then for the other.
        std::array<Row<kWidth>, 2> weights;
        /// In units of 1 / (kHiddenOne * kOutputOne).
        std::int32_t bias;
    };

    /// How many neurons are in use. A narrower network leaves the weights of the rest at zero.
    std::size_t neurons = kNeurons;
    /// The feature transformer.
    Weights<kWidth> hidden;
    std::array<Output, kOutputBuckets> outputs;

    /// Fills the second half of every row from the first halves.
    void mirror_neurons();

    [[nodiscard]] static std::size_t bucket_of(const Position& position) {
        const Bitboard majors =
            major_pieces(position, Colour::Red) | major_pieces(position, Colour::Black);
        return static_cast<std::size_t>(std::max(majors.count() - 1, 0) / 3);
    }

    /// In points for `side_to_move`.
    template <class Kernel = SimdKernel>
    [[nodiscard]] int score(const Sums& sums, Colour side_to_move, std::size_t bucket) const {
        const Output& output = outputs[bucket];
        const auto share = [&](Colour colour, const Row<kWidth>& weights) {
            return Kernel::template screlu_dot<kHiddenOne>(sums.perspectives[index_of(colour)],
                                                           weights) /
                   kHiddenOne;
        };
        const std::int64_t total = share(side_to_move, output.weights[0]) +
                                   share(opposite(side_to_move), output.weights[1]) + output.bias;
        return static_cast<int>(total * kPointsPerLogit / (std::int64_t{kHiddenOne} * kOutputOne));
    }
};

}  // namespace chuhe
