// Vectors. The only instruction-set conditionals for them, and xsimd's differences between its
// releases, are here.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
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
#elif defined(__wasm__)
// Emscripten maps SSE2 onto WebAssembly's vectors, so that tier takes SSE2's code where it has none
// of its own.
#include <wasm_simd128.h>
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
#elif defined(__wasm__)
inline constexpr std::string_view kTier = "wasm";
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
using WideWords = xsimd::batch<std::uint64_t, Widest>;

/// The board's vectors have at most 256 bits, which hold a TwinSet, or a byte for every piece.
using BoardWidth = std::conditional_t<kTier == "avx512", xsimd::avx2, Widest>;
using Words = xsimd::batch<std::uint64_t, BoardWidth>;
using Bytes = xsimd::batch<std::uint8_t, BoardWidth>;
using ByteFlags = xsimd::batch_bool<std::uint8_t, BoardWidth>;

/// A Bitboard.
using WordPair = xsimd::batch<std::uint64_t, Narrowest>;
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

/// Takes both as bytes, multiplies them, and adds each four neighbouring products. Those of `small`
/// are from 0 to 127, and those of `any` are signed. xsimd lacks this.
[[nodiscard]] inline Int32s multiply_add_bytes(Int16s small, Int16s any) {
#if defined(__AVX512BW__) && defined(__AVX512DQ__)
    return multiply_add_pairs(_mm512_maddubs_epi16(small, any), Int16s(1));
#elif defined(__AVX2__)
    return multiply_add_pairs(_mm256_maddubs_epi16(small, any), Int16s(1));
#else
    return multiply_add_pairs(small & Int16s(0xFF), (any << 8) >> 8) +
           multiply_add_pairs(small >> 8, any >> 8);
#endif
}

/// Loads a vector's worth of bytes as 16-bit numbers. xsimd would do it one by one.
[[nodiscard]] inline Int16s load_widened(const std::int8_t* aligned) {
#if defined(__aarch64__)
    return vmovl_s8(vld1_s8(aligned));
#elif defined(__wasm__)
    return wasm_i16x8_load8x8(aligned);
#elif defined(__AVX512BW__) && defined(__AVX512DQ__)
    return _mm512_cvtepi8_epi16(_mm256_load_si256(reinterpret_cast<const __m256i*>(aligned)));
#elif defined(__AVX2__)
    return _mm256_cvtepi8_epi16(_mm_load_si128(reinterpret_cast<const __m128i*>(aligned)));
#else
    const __m128i bytes = _mm_loadl_epi64(reinterpret_cast<const __m128i*>(aligned));
    return _mm_srai_epi16(_mm_unpacklo_epi8(bytes, bytes), 8);
#endif
}

/// A bit for each flag. xsimd 8 lacks this.
[[nodiscard]] inline std::uint32_t mask_of(ByteFlags flags) {
#if defined(__aarch64__)
    const uint8x16_t bits = vandq_u8(flags, vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201)));
    return vaddv_u8(vget_low_u8(bits)) | (std::uint32_t{vaddv_u8(vget_high_u8(bits))} << 8);
#elif defined(__AVX2__)
    return static_cast<std::uint32_t>(_mm256_movemask_epi8(flags));
#else
    return static_cast<std::uint32_t>(_mm_movemask_epi8(flags));
#endif
}

/// `low` in the first sixteen bytes, and `high` in the next sixteen if there are so many.
[[nodiscard]] inline Bytes joined(WordPair low, [[maybe_unused]] WordPair high) {
#if defined(__AVX2__)
    return _mm256_set_m128i(high, low);
#else
    return std::bit_cast<Bytes>(low);
#endif
}

/// For each index below 128, the number whose bit n is that bit of `planes[n]`.
[[nodiscard]] inline Bytes bits_at(const std::array<WordPair, 4>& planes, Bytes indices) {
#if defined(__AVX2__) || defined(__aarch64__) || defined(__wasm__)
    // One byte shuffle picks out the byte that holds each bit, and another makes the mask for it.
    const auto shuffle = [](WordPair table, Bytes places) -> Bytes {
#if defined(__aarch64__)
        return vqtbl1q_u8(joined(table, table), places);
#elif defined(__wasm__)
        return wasm_i8x16_swizzle(table, places);
#else
        return _mm256_shuffle_epi8(joined(table, table), places);
#endif
    };
    const Bytes masks = shuffle(WordPair(0x8040201008040201), indices & Bytes(7));
    const Bytes places = std::bit_cast<Bytes>(std::bit_cast<Words>(indices) >> 3) & Bytes(15);
    Bytes numbers(0);
#pragma GCC unroll 4
    for (std::size_t plane = planes.size(); plane-- > 0;) {
        // A true comparison is -1, so this doubles the number and adds the plane's bit.
        numbers +=
            numbers - std::bit_cast<Bytes>((shuffle(planes[plane], places) & masks) == masks);
    }
    return numbers;
#else
    // SSE2 has no byte shuffle. With the planes' bytes interleaved, one load has all four bits, and
    // a multiplication gathers them.
    const __m128i low_first = _mm_unpacklo_epi8(planes[0], planes[1]);
    const __m128i low_last = _mm_unpacklo_epi8(planes[2], planes[3]);
    const __m128i high_first = _mm_unpackhi_epi8(planes[0], planes[1]);
    const __m128i high_last = _mm_unpackhi_epi8(planes[2], planes[3]);
    const auto fours = std::bit_cast<std::array<std::uint32_t, 16>>(std::array<Bytes, 4>{
        _mm_unpacklo_epi16(low_first, low_last), _mm_unpackhi_epi16(low_first, low_last),
        _mm_unpacklo_epi16(high_first, high_last), _mm_unpackhi_epi16(high_first, high_last)});
    auto numbers = std::bit_cast<std::array<std::uint8_t, Bytes::size>>(indices);
#pragma GCC unroll 16
    for (std::uint8_t& index : numbers) {
        index = static_cast<std::uint8_t>(
            (((fours[index / 8] >> (index % 8)) & 0x01010101) * 0x01020408) >> 24);
    }
    return std::bit_cast<Bytes>(numbers);
#endif
}

/// Transposes bit matrices of `Size` by `Size`: bit c of `rows[r]` changes places with bit r of
/// `rows[c]`, in each run of `Size` bits. It swaps the two blocks off the diagonal, and then does
/// the same within all four.
template <class Batch, std::size_t Size>
[[gnu::always_inline]] inline void transpose_bits(std::array<Batch, Size>& rows) {
#pragma GCC unroll 4
    for (std::size_t block = Size / 2; block > 0; block /= 2) {
        const Batch low_halves(~std::uint64_t{0} / ((std::uint64_t{1} << block) + 1));
        const auto shift = static_cast<int>(block);
#pragma GCC unroll 16
        for (std::size_t row = 0; row < Size; ++row) {
            if ((row & block) == 0) {
                const Batch swapped = ((rows[row] >> shift) ^ rows[row + block]) & low_halves;
                rows[row + block] ^= swapped;
                rows[row] ^= swapped << shift;
            }
        }
    }
}

/// Whether any bit is set. xsimd would compare first, which takes longer.
[[nodiscard]] inline bool has_bits(Words words) {
#if defined(__aarch64__)
    return vmaxvq_u32(vreinterpretq_u32_u64(words)) != 0;
#elif defined(__wasm__)
    return wasm_v128_any_true(words);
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
