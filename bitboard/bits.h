// Operations on one 64-bit word. The only instruction-set conditionals for bits are here.
#pragma once

#include <bit>
#include <cstdint>

namespace chuhe {

using Word = std::uint64_t;

#if defined(__BMI2__)
inline constexpr bool kHasHardwarePext = true;
#else
inline constexpr bool kHasHardwarePext = false;
#endif

[[nodiscard]] constexpr int count_bits(Word word) {
#if defined(__POPCNT__) || defined(__aarch64__) || defined(__wasm__)
    return std::popcount(word);
#else
    // Without the instruction GCC calls a library routine, which is slower than summing in place.
    word -= (word >> 1) & 0x5555555555555555;
    word = (word & 0x3333333333333333) + ((word >> 2) & 0x3333333333333333);
    word = (word + (word >> 4)) & 0x0F0F0F0F0F0F0F0F;
    return static_cast<int>((word * 0x0101010101010101) >> 56);
#endif
}

/// The index of the lowest set bit. There must be one.
[[nodiscard]] constexpr unsigned lowest_bit(Word word) {
    const auto bit = static_cast<unsigned>(__builtin_ctzll(word));
    // GCC would allow for 64, and mask the index wherever it is used.
    if (bit > 63) {
        __builtin_unreachable();
    }
    return bit;
}

[[nodiscard]] constexpr Word without_lowest_bit(Word word) {
    return word & (word - 1);
}

/// Packs the bits of `word` that `mask` selects into the low end, as the PEXT instruction does.
[[nodiscard]] inline Word extract_bits(Word word, Word mask) {
#if defined(__BMI2__)
    return __builtin_ia32_pext_di(word, mask);
#else
    Word packed = 0;
    for (unsigned place = 0; mask != 0; mask = without_lowest_bit(mask), ++place) {
        packed |= ((word >> lowest_bit(mask)) & 1) << place;
    }
    return packed;
#endif
}

}  // namespace chuhe
