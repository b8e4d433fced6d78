// Vectors. The only instruction-set conditionals for them, and xsimd's differences between its
// releases, are here.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

// With AVX-512, GCC 12 warns inside its own intrinsics header.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#if !defined(__clang__)
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#if defined(__x86_64__)
#include <immintrin.h>
#endif

#include <xsimd/xsimd.hpp>
#pragma GCC diagnostic pop

namespace chuhe::simd {

#if defined(__aarch64__)
using Narrowest = xsimd::neon64;
#else
using Narrowest = xsimd::sse2;
#endif

#if defined(__aarch64__)
inline constexpr std::string_view kTier = "neon";
using Widest = Narrowest;
#elif defined(__AVX512BW__) && defined(__AVX512DQ__)
inline constexpr std::string_view kTier = "avx512";
using Widest = xsimd::avx512bw;
#elif defined(__AVX2__)
inline constexpr std::string_view kTier = "avx2";
using Widest = xsimd::avx2;
#else
inline constexpr std::string_view kTier = "sse2";
using Widest = Narrowest;
#endif

inline constexpr std::size_t kRegisters = kTier == "avx512" || kTier == "neon" ? 32 : 16;

using Int16s = xsimd::batch<std::int16_t, Widest>;
using Int32s = xsimd::batch<std::int32_t, Widest>;
using Floats = xsimd::batch<float, Widest>;
/// The board's vector, of at most 256 bits.
using Words =
    xsimd::batch<std::uint64_t, std::conditional_t<kTier == "avx512", xsimd::avx2, Widest>>;

/// The words of the widest vector.
using WideWords = xsimd::batch<std::uint64_t, Widest>;

/// Eight moves.
using Shorts = xsimd::batch<std::uint16_t, Narrowest>;

/// The widest vector that a row of `Width` 16-bit numbers fills.
template <std::size_t Width>
using RowBatch =
    std::conditional_t<Width % Int16s::size == 0, Int16s, xsimd::batch<std::int16_t, Narrowest>>;

/// Multiplies lane by lane, and adds each pair of neighbouring products. xsimd lacks this.
[[nodiscard]] inline Int32s multiply_add_pairs(Int16s a, Int16s b) {
#if defined(__aarch64__)
    return vpaddq_s32(vmull_s16(vget_low_s16(a), vget_low_s16(b)), vmull_high_s16(a, b));
#elif defined(__AVX512BW__) && defined(__AVX512DQ__)
    return _mm512_madd_epi16(a, b);
#elif defined(__AVX2__)
    return _mm256_madd_epi16(a, b);
#else
    return _mm_madd_epi16(a, b);
#endif
}

/// Loads a vector's worth of bytes as 16-bit numbers. xsimd would do it one by one.
[[nodiscard]] inline Int16s load_widened(const std::int8_t* aligned) {
#if defined(__aarch64__)
    return vmovl_s8(vld1_s8(aligned));
#elif defined(__AVX512BW__) && defined(__AVX512DQ__)
    return _mm512_cvtepi8_epi16(_mm256_load_si256(reinterpret_cast<const __m256i*>(aligned)));
#elif defined(__AVX2__)
    return _mm256_cvtepi8_epi16(_mm_load_si128(reinterpret_cast<const __m128i*>(aligned)));
#else
    const __m128i bytes = _mm_loadl_epi64(reinterpret_cast<const __m128i*>(aligned));
    return _mm_srai_epi16(_mm_unpacklo_epi8(bytes, bytes), 8);
#endif
}

/// Compares two arrays of sixteen 16-bit numbers, and gives a bit for each place that differs.
[[nodiscard]] inline std::uint32_t differing_shorts(const void* a, const void* b) {
    const auto equal = [&](std::size_t first) {
        const auto load = [first](const void* all) {
            return Shorts::load_unaligned(static_cast<const std::uint16_t*>(all) + first);
        };
        return load(a) == load(b);
    };
#if defined(__aarch64__)
    const uint16x8_t bits{1, 2, 4, 8, 16, 32, 64, 128};
    const auto mask = [&](std::size_t first) {
        return std::uint32_t{vaddvq_u16(vandq_u16(equal(first), bits))} << first;
    };
    return (mask(0) | mask(8)) ^ 0xFFFF;
#else
    return static_cast<std::uint32_t>(_mm_movemask_epi8(_mm_packs_epi16(equal(0), equal(8)))) ^
           0xFFFF;
#endif
}

/// A bit for each of eight words, which is that word's bit number `bit`.
[[nodiscard]] inline unsigned bit_of_each(const std::array<std::uint64_t, 8>& aligned,
                                          unsigned bit) {
#if defined(__AVX512BW__) && defined(__AVX512DQ__)
    return _mm512_test_epi64_mask(_mm512_load_si512(aligned.data()),
                                  _mm512_set1_epi64(std::int64_t{1} << bit));
#else
    unsigned bits = 0;
#pragma GCC unroll 4
    for (std::size_t first = 0; first < aligned.size(); first += Words::size) {
        const Words tops = Words::load_aligned(&aligned[first]) << static_cast<int>(63 - bit);
#if defined(__aarch64__)
        const auto signs = (vgetq_lane_u64(tops, 0) >> 63) | (vgetq_lane_u64(tops, 1) >> 63 << 1);
#elif defined(__AVX2__)
        const int signs = _mm256_movemask_pd(_mm256_castsi256_pd(tops));
#else
        const int signs = _mm_movemask_pd(_mm_castsi128_pd(tops));
#endif
        bits |= static_cast<unsigned>(signs) << first;
    }
    return bits;
#endif
}

/// Whether any bit is set. xsimd would compare first, which takes longer.
[[nodiscard]] inline bool has_bits(Words words) {
#if defined(__aarch64__)
    return vmaxvq_u32(vreinterpretq_u32_u64(words)) != 0;
#elif defined(__AVX2__)
    return _mm256_testz_si256(words, words) == 0;
#else
    return _mm_movemask_epi8(_mm_cmpeq_epi8(words, _mm_setzero_si128())) != 0xFFFF;
#endif
}

#if defined(__AVX512BW__) && defined(__AVX512DQ__)
[[nodiscard]] inline bool has_bits(WideWords words) {
    return _mm512_test_epi32_mask(words, words) != 0;
}
#endif

template <class Batch>
[[nodiscard]] typename Batch::value_type sum_of_lanes(Batch batch) {
#if XSIMD_VERSION_MAJOR >= 9
    return xsimd::reduce_add(batch);
#else
    return xsimd::hadd(batch);
#endif
}

/// xsimd 8 lacks this. Compilers turn the loop into shuffles.
[[nodiscard]] inline std::int32_t largest_lane(Int32s batch) {
    std::array<std::int32_t, Int32s::size> lanes{};
    batch.store_unaligned(lanes.data());
    std::int32_t largest = INT32_MIN;
    for (const std::int32_t lane : lanes) {
        largest = std::max(largest, lane);
    }
    return largest;
}

}  // namespace chuhe::simd
