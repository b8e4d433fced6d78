// Rows of 16-bit weights, and the two ways to compute with them.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "support/simd.h"

namespace chuhe {

template <std::size_t Width>
struct alignas(std::min<std::size_t>(2 * Width, 64)) Row {
    std::array<std::int16_t, Width> lanes;

    bool operator==(const Row&) const = default;
};

/// The kernel that the search uses.
struct SimdKernel {
    /// `sum = base + added - removed...`. `sum` may be `base`.
    template <std::size_t Width, class... Rows>
    [[gnu::always_inline]] static void update(Row<Width>& sum, const Row<Width>& base,
                                              const Row<Width>& added, const Rows&... removed) {
        using Batch = simd::RowBatch<Width>;
#pragma GCC unroll 16
        for (std::size_t lane = 0; lane < Width; lane += Batch::size) {
            const auto load = [lane](const Row<Width>& row) {
                return Batch::load_aligned(&row.lanes[lane]);
            };
            ((load(base) + load(added)) - ... - load(removed)).store_aligned(&sum.lanes[lane]);
        }
    }

    /// The dot product of the weights with SCReLU of the sums: `clamp(sum, 0, One)` squared.
    template <int One, std::size_t Width>
    [[nodiscard]] static int screlu_dot(const Row<Width>& sums, const Row<Width>& weights) {
        using simd::Int16s;
        simd::Int32s total(0);
#pragma GCC unroll 16
        for (std::size_t lane = 0; lane < Width; lane += Int16s::size) {
            const Int16s active = xsimd::min(
                xsimd::max(Int16s::load_aligned(&sums.lanes[lane]), Int16s(0)), Int16s(One));
            // The square would not fit in 16 bits, but the product with the weight does.
            total += simd::multiply_add_pairs(active * Int16s::load_aligned(&weights.lanes[lane]),
                                              active);
        }
        return simd::sum_of_lanes(total);
    }
};

/// The reference: one lane at a time, with exactly the same results.
struct ScalarKernel {
    template <std::size_t Width, class... Rows>
    static void update(Row<Width>& sum, const Row<Width>& base, const Row<Width>& added,
                       const Rows&... removed) {
        for (std::size_t lane = 0; lane < Width; ++lane) {
            sum.lanes[lane] = static_cast<std::int16_t>(
                ((base.lanes[lane] + added.lanes[lane]) - ... - removed.lanes[lane]));
        }
    }

    template <int One, std::size_t Width>
    [[nodiscard]] static int screlu_dot(const Row<Width>& sums, const Row<Width>& weights) {
        int total = 0;
        for (std::size_t lane = 0; lane < Width; ++lane) {
            const int active = std::clamp<int>(sums.lanes[lane], 0, One);
            total += active * active * weights.lanes[lane];
        }
        return total;
    }
};

}  // namespace chuhe
