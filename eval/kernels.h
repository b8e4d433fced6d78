// The two ways to compute with rows of weights: with vectors, and one lane at a time.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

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
                                         const Network::Block& block, const InputChange& change) {
        for (std::size_t view = 0; view < kViews; view += Tile::kViewsAtOnce) {
            for (std::size_t lane = 0; lane < Network::kBlockNeurons; lane += Tile::kLanes) {
                Tile tile{view, lane};
                tile.load(before);
                tile.add<-1>(block.pieces, change.removed.pieces);
                tile.add<+1>(block.pieces, change.added.pieces);
                tile.add<-1>(block.relations, change.removed.relations);
                tile.add<+1>(block.relations, change.added.relations);
                tile.store(sums);
            }
        }
    }

    /// The dot product of the weights with SCReLU of each of two views: the sum, clamped to between
    /// 0 and 1, and squared.
    [[nodiscard]] static int screlu_dot(const Network::Weights& plain,
                                        const Network::Weights& mirrored,
                                        const Network::Weights& weights) {
        simd::Int32s total(0);
#pragma GCC unroll 16
        for (std::size_t lane = 0; lane < Network::kBlockNeurons; lane += Int16s::size) {
            const auto product = [&](const Network::Weights& sums) {
                const Int16s active = xsimd::min(xsimd::max(load(sums, lane), Int16s(0)),
                                                 Int16s(Network::kHiddenOne));
                // The square would not fit in 16 bits, but the product with the weight does.
                return simd::multiply_add_pairs(active * load(weights, lane), active);
            };
            total += product(plain) + product(mirrored);
        }
        return simd::sum_of_lanes(total);
    }

private:
    using Int16s = simd::Int16s;

    static Int16s load(const Network::Weights& row, std::size_t lane) {
        return Int16s::load_aligned(&row.lanes[lane]);
    }
    static Int16s load(const Network::SmallWeights& row, std::size_t lane) {
        return simd::load_widened(&row.lanes[lane]);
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
        void add(const auto& rows, const auto& inputs) {
            for (const Input input : inputs) {
                for_each([&](Int16s& sum, std::size_t view, std::size_t lane) {
                    const Int16s weights = SimdKernel::load(rows[input.index() ^ view], lane);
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
                        const Network::Block& block, const InputChange& change) {
        sums = before;
        const auto add = [&sums](const auto& rows, const auto& inputs, int sign) {
            for (const Input input : inputs) {
                for (std::size_t view = 0; view < kViews; ++view) {
                    const auto& weights = rows[input.in_view(view).index()].lanes;
                    for (std::size_t lane = 0; lane < Network::kBlockNeurons; ++lane) {
                        std::int16_t& sum = sums[view].lanes[lane];
                        sum = static_cast<std::int16_t>(sum + (sign * weights[lane]));
                    }
                }
            }
        };
        add(block.pieces, change.removed.pieces, -1);
        add(block.pieces, change.added.pieces, +1);
        add(block.relations, change.removed.relations, -1);
        add(block.relations, change.added.relations, +1);
    }

    [[nodiscard]] static int screlu_dot(const Network::Weights& plain,
                                        const Network::Weights& mirrored,
                                        const Network::Weights& weights) {
        int total = 0;
        for (const Network::Weights* const sums : {&plain, &mirrored}) {
            for (std::size_t lane = 0; lane < Network::kBlockNeurons; ++lane) {
                const int active = std::clamp<int>(sums->lanes[lane], 0, Network::kHiddenOne);
                total += active * active * weights.lanes[lane];
            }
        }
        return total;
    }
};

}  // namespace chuhe
