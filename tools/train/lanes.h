#pragma once

#include <array>
#include <cstddef>

#include "support/simd.h"

namespace chuhe::train {

/// A number for each of 16 neurons: one cache line, and as many vectors as the tier needs for it.
struct alignas(64) Lanes {
    static constexpr std::size_t kCount = 16;
    static constexpr std::size_t kVectors = kCount / simd::Floats::size;

    std::array<simd::Floats, kVectors> vectors;

    Lanes() : Lanes{0} {}
    explicit Lanes(float each) { vectors.fill(simd::Floats(each)); }

    [[nodiscard]] float* data() { return reinterpret_cast<float*>(this); }
    [[nodiscard]] const float* data() const { return reinterpret_cast<const float*>(this); }
    [[nodiscard]] float& operator[](std::size_t lane) { return data()[lane]; }
    [[nodiscard]] float operator[](std::size_t lane) const { return data()[lane]; }

    /// `operation` of the like vectors of the arguments.
    template <class... All>
    [[nodiscard]] [[gnu::always_inline]] static Lanes of(auto operation, const All&... all) {
        Lanes result;
#pragma GCC unroll 4
        for (std::size_t part = 0; part < kVectors; ++part) {
            result.vectors[part] = operation(all.vectors[part]...);
        }
        return result;
    }

    friend Lanes operator+(const Lanes& a, const Lanes& b) {
        return of([](auto x, auto y) { return x + y; }, a, b);
    }
    friend Lanes operator-(const Lanes& a, const Lanes& b) {
        return of([](auto x, auto y) { return x - y; }, a, b);
    }
    friend Lanes operator*(const Lanes& a, const Lanes& b) {
        return of([](auto x, auto y) { return x * y; }, a, b);
    }
    friend Lanes operator*(const Lanes& a, float factor) { return a * Lanes{factor}; }
    Lanes& operator+=(const Lanes& other) { return *this = *this + other; }

    [[nodiscard]] Lanes clamped(float least, float most) const {
        return of([](auto x, auto low, auto high) { return xsimd::min(xsimd::max(x, low), high); },
                  *this, Lanes{least}, Lanes{most});
    }
    /// These slopes, but zero where `values` have been clamped to 0 or to 1.
    [[nodiscard]] Lanes unless_clamped(const Lanes& values) const {
        const auto keep = [](simd::Floats slope, simd::Floats value) {
            const simd::Floats zero(0.0F);
            return xsimd::select(value * (1.0F - value) > zero, slope, zero);
        };
        return of(keep, *this, values);
    }
    [[nodiscard]] float sum() const {
        simd::Floats total = vectors[0];
        for (std::size_t part = 1; part < kVectors; ++part) {
            total += vectors[part];
        }
        return simd::sum_of_lanes(total);
    }
};

}  // namespace chuhe::train
