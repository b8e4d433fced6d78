// The learned evaluation, an NNUE. Its wide hidden layer is kept in an accumulator, and leads to
// the score directly, through SCReLU. It may also lead there through two small later layers.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

#include "eval/inputs.h"
#include "eval/later_layers.h"
#include "eval/output_bucket.h"
#include "eval/row.h"
#include "eval/wdl.h"

namespace chuhe {

struct NetworkShape {
    std::size_t neurons = 0;
    /// Whether it has inputs for attacks and mobility, as well as for the pieces.
    bool has_relations = false;
    /// Whether the pieces' rows depend on where the general stands. If not, there is one table.
    bool has_general_tables = false;
    bool has_later_layers = false;

    [[nodiscard]] constexpr std::size_t tables() const {
        return has_general_tables ? Generals::kTables : 1;
    }

    bool operator==(const NetworkShape&) const = default;
};

struct Network {
    /// The hidden layer is made of blocks of this many neurons, which know nothing of each other.
    static constexpr std::size_t kBlockNeurons = 128;
    static constexpr std::size_t kMostNeurons = 8 * kBlockNeurons;
    static constexpr std::size_t kPhases = OutputBucket::kPhases;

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

    /// The first later layer's. A word holds two neurons, each from the mover's perspective and
    /// then from the other's.
    using FirstWeights = LayerWeights<kBlockNeurons / 2, LaterLayers::kFirstNeurons, std::int8_t>;

    struct Block {
        Weights bias;
        std::array<std::array<Weights, Input::kPieceCount>, Generals::kTables> pieces;
        std::array<SmallWeights, Input::kRelationCount> relations;
        /// For the perspective of the side to move, then for the other.
        std::array<std::array<Weights, 2>, OutputBucket::kCount> outputs;
        std::array<FirstWeights, kPhases> first_weights;
    };

    /// What the blocks of the accumulator hand on.
    struct Readout {
        LaterLayers::FirstSums first;
        /// The direct output of the mover's perspective, and of the other's.
        std::array<std::int64_t, 2> direct{};
    };

    /// All the weights are zero. Neurons that only fill up the last block stay so.
    explicit Network(NetworkShape of_shape)
        : shape{of_shape}, blocks((shape.neurons + kBlockNeurons - 1) / kBlockNeurons) {}

    NetworkShape shape;
    std::pmr::vector<Block> blocks;
    /// In units of 1 / (kHiddenOne * kOutputOne).
    std::array<std::int32_t, kPhases> output_biases{};
    std::array<LaterLayers, kPhases> later_layers{};
    /// That of the file which it was read from. It serves as the network's name.
    std::uint64_t checksum = 0;

    /// What picks the tables of the pieces' rows.
    [[nodiscard]] Generals generals_in(const Inputs& inputs) const {
        return shape.has_general_tables ? inputs.generals() : Generals{};
    }

    /// Here and below, a span has an element for each block.
    template <class Kernel>
    void refresh(std::span<Sums> sums, const Inputs& inputs) const {
        for (std::size_t block = 0; block < sums.size(); ++block) {
            sums[block].fill(blocks[block].bias);
        }
        advance<Kernel>(sums, sums, inputs.all(), generals_in(inputs));
    }

    /// `sums` may be `before`, which must have been summed for the same `generals`.
    template <class Kernel>
    void advance(std::span<Sums> sums, std::span<const Sums> before, const InputChange& change,
                 Generals generals) const {
        for (std::size_t block = 0; block < sums.size(); ++block) {
            Kernel::advance(sums[block], before[block], blocks[block], change, generals);
        }
    }

    /// In points for `side_to_move`.
    template <class Kernel>
    [[nodiscard]] int score(std::span<const Sums> sums, Colour side_to_move,
                            OutputBucket bucket) const {
        const std::size_t phase = bucket.phase();
        Readout out{later_layers[phase].first_biases};
        for (std::size_t block = 0; block < sums.size(); ++block) {
            Kernel::read_out(out, sums[block], view_of(side_to_move), blocks[block], bucket,
                             shape.has_later_layers);
        }
        constexpr std::int64_t kOne = std::int64_t{kHiddenOne} * kOutputOne;
        const std::int64_t later =
            shape.has_later_layers ? Kernel::later_output(out.first, later_layers[phase]) : 0;
        const std::int64_t total = (out.direct[0] / kHiddenOne) + (out.direct[1] / kHiddenOne) +
                                   output_biases[phase] +
                                   ((later * kOne) >> (2 * LaterLayers::kBits));
        return static_cast<int>(total * kPointsPerLogit / kOne);
    }
};

}  // namespace chuhe
