// The learned evaluation, an NNUE: one hidden layer, kept in an accumulator, with SCReLU.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

#include "bitboard/material.h"
#include "eval/inputs.h"
#include "eval/row.h"
#include "eval/wdl.h"

namespace chuhe {

struct NetworkShape {
    std::size_t neurons = 0;
    /// Whether it has inputs for attacks and mobility, as well as for the pieces.
    bool has_relations = false;

    bool operator==(const NetworkShape&) const = default;
};

struct Network {
    /// The hidden layer is made of blocks of this many neurons, which know nothing of each other.
    static constexpr std::size_t kBlockNeurons = 128;
    static constexpr std::size_t kMostNeurons = 8 * kBlockNeurons;
    /// The output bucket is picked by how many chariots, horses and cannons are left.
    static constexpr std::size_t kOutputBuckets = 4;

    /// The quantisation, often QA and QB: what stands for 1.0 in the hidden layer and the output.
    static constexpr int kHiddenOne = 255;
    static constexpr int kOutputOne = 64;

    // These bounds rule out overflow. A sum holds a bias and the rows of one position; on the way
    // there it may wrap. An output weight is multiplied by an activation in 16 bits, and the
    // products of one block and perspective are added in 32.
    static constexpr int kLargestRelationWeight = 127;
    static constexpr int kLargestOutputWeight = 127;
    static constexpr int kLargestOutputBias = 1 << 20;
    [[nodiscard]] static constexpr int largest_piece_weight(bool has_relations) {
        const int taken =
            has_relations ? int{InputSet::kMostRelations} * kLargestRelationWeight : 0;
        return (INT16_MAX - taken) / int{InputSet::kMostPieces + 1} / 10 * 10;
    }
    static_assert(kHiddenOne * kLargestOutputWeight <= INT16_MAX);
    static_assert(std::int64_t{2 * kBlockNeurons} * kHiddenOne * kHiddenOne *
                      kLargestOutputWeight <=
                  INT32_MAX);

    using Weights = Row<kBlockNeurons>;
    /// Relations are many and each says little, so a byte a weight keeps them in the cache.
    using SmallWeights = Row<kBlockNeurons, std::int8_t>;
    /// One block's accumulator.
    using Sums = std::array<Row<kBlockNeurons>, kViews>;

    struct Block {
        Weights bias;
        std::array<Weights, Input::kPieceCount> pieces;
        std::array<SmallWeights, Input::kRelationCount> relations;
        /// For the perspective of the side to move, then for the other.
        std::array<std::array<Weights, 2>, kOutputBuckets> outputs;
    };

    /// All the weights are zero. Neurons that only fill up the last block stay so.
    explicit Network(NetworkShape of_shape)
        : shape{of_shape}, blocks((shape.neurons + kBlockNeurons - 1) / kBlockNeurons) {}

    NetworkShape shape;
    std::pmr::vector<Block> blocks;
    /// In units of 1 / (kHiddenOne * kOutputOne).
    std::array<std::int32_t, kOutputBuckets> output_biases{};

    [[nodiscard]] static std::size_t bucket_of(const Position& position) {
        const Bitboard majors =
            major_pieces(position, Colour::Red) | major_pieces(position, Colour::Black);
        return static_cast<std::size_t>(std::max(majors.count() - 1, 0) / 3);
    }

    /// Here and below, a span has an element for each block.
    template <class Kernel>
    void refresh(std::span<Sums> sums, const Inputs& inputs) const {
        for (std::size_t block = 0; block < sums.size(); ++block) {
            sums[block].fill(blocks[block].bias);
        }
        advance<Kernel>(sums, sums, inputs.all());
    }

    /// `sums` may be `before`.
    template <class Kernel>
    void advance(std::span<Sums> sums, std::span<const Sums> before,
                 const InputChange& change) const {
        for (std::size_t block = 0; block < sums.size(); ++block) {
            Kernel::advance(sums[block], before[block], blocks[block], change);
        }
    }

    /// In points for `side_to_move`.
    template <class Kernel>
    [[nodiscard]] int score(std::span<const Sums> sums, Colour side_to_move,
                            std::size_t bucket) const {
        const auto share = [&](Colour colour, std::size_t side) {
            const std::size_t view = colour == Colour::Red ? 0 : kBlackView;
            std::int64_t sum = 0;
            for (std::size_t block = 0; block < sums.size(); ++block) {
                sum += Kernel::screlu_dot(sums[block][view], sums[block][view ^ kMirroredView],
                                          blocks[block].outputs[bucket][side]);
            }
            return sum / kHiddenOne;
        };
        const std::int64_t total =
            share(side_to_move, 0) + share(opposite(side_to_move), 1) + output_biases[bucket];
        return static_cast<int>(total * kPointsPerLogit / (std::int64_t{kHiddenOne} * kOutputOne));
    }
};

}  // namespace chuhe
