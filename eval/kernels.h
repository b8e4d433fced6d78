// The two ways to compute with rows of weights: with vectors, and one lane at a time.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "eval/network.h"
#include "support/simd.h"

namespace chuhe {

/// The kernel that the search uses.
class SimdKernel {
public:
    /// `sum = base + added - removed...`. `sum` may be `base`.
    template <std::size_t Width, class... Rows>
    [[gnu::always_inline]] static void update(Row<Width>& sum, const Row<Width>& base,
                                              const Row<Width>& added, const Rows&... removed) {
        using Batch = simd::RowBatch<Width>;
#pragma GCC unroll 2
        for (std::size_t lane = 0; lane < Width; lane += Batch::size) {
            const auto load = [lane](const Row<Width>& row) {
                return Batch::load_aligned(&row.lanes[lane]);
            };
            ((load(base) + load(added)) - ... - load(removed)).store_aligned(&sum.lanes[lane]);
        }
    }

    [[gnu::flatten]] static void advance(Network::Sums& sums, const Network::Sums& before,
                                         const Network::Block& block, const InputChange& change,
                                         Generals generals) {
        const auto pieces = [&](std::size_t view) -> auto& {
            return block.pieces[generals.table(view)];
        };
        const auto relations = [&](std::size_t /*view*/) -> auto& { return block.relations; };
        for (std::size_t view = 0; view < kViews; view += Tile::kViewsAtOnce) {
#pragma GCC unroll 2
            for (std::size_t lane = 0; lane < Network::kBlockNeurons; lane += Tile::kLanes) {
                Tile tile{view, lane};
                tile.load(before);
                tile.add<-1>(pieces, change.removed.pieces);
                tile.add<+1>(pieces, change.added.pieces);
                tile.add<-1>(relations, change.removed.relations);
                tile.add<+1>(relations, change.added.relations);
                tile.store(sums);
            }
        }
    }

    /// Adds one block's share to `out`. `us` is the view of the side to move. The direct output is
    /// the dot product of its weights with SCReLU: each sum, clamped to between 0 and 1, and
    /// squared.
    static void read_out(Network::Readout& out, const Network::Sums& sums, std::size_t us,
                         const Network::Block& block, OutputBucket bucket, bool has_later_layers) {
        std::array<Int32s, 2> direct{Int32s(0), Int32s(0)};
        Network::Weights bytes;
#pragma GCC unroll 2
        for (std::size_t lane = 0; lane < Network::kBlockNeurons; lane += Int16s::size) {
            const auto read_side = [&](std::size_t side) {
                const std::size_t view = us ^ (side * kBlackView);
                const Int16s plain = clamped(sums[view], lane);
                const Int16s mirrored = clamped(sums[view + kMirroredView], lane);
                const Int16s weights = load(block.outputs[bucket.index()][side], lane);
                // The square would not fit in 16 bits, but the product with the weight does.
                direct[side] += simd::multiply_add_pairs(plain * weights, plain) +
                                simd::multiply_add_pairs(mirrored * weights, mirrored);
                return (plain + mirrored + Int16s(1)) >> 2;
            };
            (read_side(0) | (read_side(1) << 8)).store_aligned(&bytes.lanes[lane]);
        }
        if (has_later_layers) {
            add_layer(out.first, bytes, block.first_weights[bucket.phase()],
                      simd::multiply_add_bytes);
        }
        out.direct[0] += simd::sum_of_lanes(direct[0]);
        out.direct[1] += simd::sum_of_lanes(direct[1]);
    }

    /// With LaterLayers::kOne squared for 1.0.
    [[nodiscard]] static int later_output(const LaterLayers::FirstSums& first,
                                          const LaterLayers& layers) {
        auto second = layers.second_biases;
        add_layer(second, activated(first, (2 * LaterLayers::kByteBits) - LaterLayers::kBits),
                  layers.second_weights, simd::multiply_add_pairs);
        const auto pairs = activated(second, LaterLayers::kBits);
        Int32s total(0);
#pragma GCC unroll 8
        for (std::size_t lane = 0; lane < pairs.lanes.size(); lane += Int16s::size) {
            total += simd::multiply_add_pairs(load(pairs, lane), load(layers.output_weights, lane));
        }
        return simd::sum_of_lanes(total);
    }

private:
    using Int16s = simd::Int16s;
    using Int32s = simd::Int32s;

    template <std::size_t Width>
    static Int16s load(const Row<Width>& row, std::size_t lane) {
        return Int16s::load_aligned(&row.lanes[lane]);
    }
    static Int16s load(const Network::SmallWeights& row, std::size_t lane) {
        return simd::load_widened(&row.lanes[lane]);
    }

    static Int16s clamped(const Network::Weights& sums, std::size_t lane) {
        return xsimd::clip(load(sums, lane), Int16s(0), Int16s(Network::kHiddenOne));
    }

    /// Each neuron's value, clamped to between 0 and 1, and beside it the square of that.
    template <std::size_t Neurons>
    static Row<2 * Neurons> activated(const Row<Neurons, std::int32_t>& sums, int shift) {
        Row<2 * Neurons> pairs;
#pragma GCC unroll 8
        for (std::size_t lane = 0; lane < Neurons; lane += Int32s::size) {
            const Int32s value = xsimd::clip(Int32s::load_aligned(&sums.lanes[lane]) >> shift,
                                             Int32s(0), Int32s(LaterLayers::kOne));
            // The upper half of each lane is zero, so this cheap product is the square.
            const auto halves = std::bit_cast<Int16s>(value);
            const Int32s square = simd::multiply_add_pairs(halves, halves) >> LaterLayers::kBits;
            std::bit_cast<Int16s>(value | (square << 16)).store_aligned(&pairs.lanes[2 * lane]);
        }
        return pairs;
    }

    /// `multiply` gives the dot product of the inputs and weights in each word of two vectors.
    template <std::size_t Neurons, std::size_t Width, class Number>
    static void add_layer(Row<Neurons, std::int32_t>& sums, const auto& inputs,
                          const std::array<Row<Width, Number>, sizeof inputs / 4>& weights,
                          auto multiply) {
        using Weights = xsimd::batch<Number, simd::Widest>;
        std::array<Int32s, Neurons / Int32s::size> totals;
        const auto for_each_part = [&totals](auto visit) {
#pragma GCC unroll 8
            for (std::size_t part = 0; part < totals.size(); ++part) {
                visit(totals[part], part);
            }
        };
        for_each_part([&](Int32s& total, std::size_t part) {
            total = Int32s::load_aligned(&sums.lanes[part * Int32s::size]);
        });
        // Unrolled further, the products would be kept on the stack.
#pragma GCC unroll 4
        for (std::size_t word = 0; word < weights.size(); ++word) {
            std::int32_t packed = 0;
            std::memcpy(&packed, &inputs.lanes[2 * word], sizeof packed);
            for_each_part([&](Int32s& total, std::size_t part) {
                const auto row = Weights::load_aligned(&weights[word].lanes[part * Weights::size]);
                total +=
                    multiply(std::bit_cast<Int16s>(Int32s(packed)), std::bit_cast<Int16s>(row));
            });
        }
        for_each_part([&](Int32s total, std::size_t part) {
            total.store_aligned(&sums.lanes[part * Int32s::size]);
        });
    }

    /// As much of a block's sums as stays in registers while rows are added to it.
    class Tile {
    public:
        static constexpr std::size_t kVectors = simd::kRegisters / 2;
        static constexpr std::size_t kLanes =
            std::min(kVectors * Int16s::size, Network::kBlockNeurons);
        static constexpr std::size_t kViewsAtOnce = kVectors * Int16s::size / kLanes;

        Tile(std::size_t first_view, std::size_t first_lane)
            : first_view_{first_view}, first_lane_{first_lane} {}

        void load(const Network::Sums& sums) {
            for_each([&](Int16s& sum, std::size_t view, std::size_t lane) {
                sum = SimdKernel::load(sums[view], lane);
            });
        }
        template <int Sign>
        void add(const auto& rows_of, const auto& inputs) {
            for (const Input input : inputs) {
                for_each([&](Int16s& sum, std::size_t view, std::size_t lane) {
                    const Int16s weights =
                        SimdKernel::load(rows_of(view)[input.index() ^ view], lane);
                    sum = Sign > 0 ? sum + weights : sum - weights;
                });
            }
        }
        void store(Network::Sums& sums) {
            for_each([&](Int16s& sum, std::size_t view, std::size_t lane) {
                sum.store_aligned(&sums[view].lanes[lane]);
            });
        }

    private:
        void for_each(auto visit) {
#pragma GCC unroll 16
            for (std::size_t index = 0; index < kVectors; ++index) {
                const std::size_t offset = index * Int16s::size;
                visit(vectors_[index], first_view_ + (offset / kLanes),
                      first_lane_ + (offset % kLanes));
            }
        }

        std::size_t first_view_;
        std::size_t first_lane_;
        std::array<Int16s, kVectors> vectors_;
    };
};

/// The reference, with exactly the same results.
struct ScalarKernel {
    template <std::size_t Width, class... Rows>
    static void update(Row<Width>& sum, const Row<Width>& base, const Row<Width>& added,
                       const Rows&... removed) {
        for (std::size_t lane = 0; lane < Width; ++lane) {
            sum.lanes[lane] = static_cast<std::int16_t>(
                ((base.lanes[lane] + added.lanes[lane]) - ... - removed.lanes[lane]));
        }
    }

    static void advance(Network::Sums& sums, const Network::Sums& before,
                        const Network::Block& block, const InputChange& change, Generals generals) {
        sums = before;
        for (std::size_t view = 0; view < kViews; ++view) {
            const auto add = [&](const auto& rows, const auto& inputs, int sign) {
                for (const Input input : inputs) {
                    const auto& weights = rows[input.in_view(view).index()].lanes;
                    for (std::size_t lane = 0; lane < Network::kBlockNeurons; ++lane) {
                        std::int16_t& sum = sums[view].lanes[lane];
                        sum = static_cast<std::int16_t>(sum + (sign * weights[lane]));
                    }
                }
            };
            add(block.pieces[generals.table(view)], change.removed.pieces, -1);
            add(block.pieces[generals.table(view)], change.added.pieces, +1);
            add(block.relations, change.removed.relations, -1);
            add(block.relations, change.added.relations, +1);
        }
    }

    static void read_out(Network::Readout& out, const Network::Sums& sums, std::size_t us,
                         const Network::Block& block, OutputBucket bucket, bool has_later_layers) {
        for (std::size_t byte = 0; byte < 2 * Network::kBlockNeurons; ++byte) {
            const std::size_t side = byte % 2;
            const auto clamped = [&](std::size_t view) {
                return std::clamp<int>(sums[us ^ (side * kBlackView) ^ view].lanes[byte / 2], 0,
                                       Network::kHiddenOne);
            };
            const int plain = clamped(0);
            const int mirrored = clamped(kMirroredView);
            out.direct[side] += std::int64_t{(plain * plain) + (mirrored * mirrored)} *
                                block.outputs[bucket.index()][side].lanes[byte / 2];
            const auto& weights = block.first_weights[bucket.phase()][byte / 4].lanes;
            for (std::size_t neuron = 0; has_later_layers && neuron < LaterLayers::kFirstNeurons;
                 ++neuron) {
                out.first.lanes[neuron] +=
                    (plain + mirrored + 1) / 4 * weights[(4 * neuron) + (byte % 4)];
            }
        }
    }

    [[nodiscard]] static int later_output(const LaterLayers::FirstSums& first,
                                          const LaterLayers& layers) {
        constexpr int kFirstShift = (2 * LaterLayers::kByteBits) - LaterLayers::kBits;
        int total = 0;
        for (std::size_t neuron = 0; neuron < LaterLayers::kSecondNeurons; ++neuron) {
            const auto weighed = [neuron](int sum, const auto& weights) {
                const int value = std::clamp(sum, 0, LaterLayers::kOne);
                return (value * weights.lanes[2 * neuron]) +
                       (value * value / LaterLayers::kOne * weights.lanes[(2 * neuron) + 1]);
            };
            int sum = layers.second_biases.lanes[neuron];
            for (std::size_t input = 0; input < LaterLayers::kFirstNeurons; ++input) {
                sum += weighed(first.lanes[input] >> kFirstShift, layers.second_weights[input]);
            }
            total += weighed(sum >> LaterLayers::kBits, layers.output_weights);
        }
        return total;
    }
};

}  // namespace chuhe
