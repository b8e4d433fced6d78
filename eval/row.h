#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

namespace chuhe {

/// Weights or sums, aligned for vectors.
template <std::size_t Width, class Number = std::int16_t>
struct alignas(std::min<std::size_t>(sizeof(Number) * Width, 64)) Row {
    std::array<Number, Width> lanes;

    bool operator==(const Row&) const = default;
};

}  // namespace chuhe
