// Bit slicing. A bitboard gives each point one bit, for one position. Here it is the other way
// round: each point has a whole vector, with one bit, or lane, for each of hundreds of positions.
//
//                      position  0 1 2 3 4 5 .. 511
//     "e4 is empty"              1 1 0 1 0 1
//     "e5 is empty"              1 0 1 1 0 1
//     a chariot passes both      1 0 0 1 0 1          one AND answers for them all
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "bitboard/bits.h"
#include "support/simd.h"

namespace chuhe::sliced {

/// A set of positions: those in which something holds.
using Lanes = simd::WideWords;
inline constexpr std::size_t kLanes = 64 * Lanes::size;

[[nodiscard]] inline Lanes no_lanes() {
    return Lanes::broadcast(Word{0});
}
[[nodiscard]] inline Lanes all_lanes() {
    return Lanes::broadcast(~Word{0});
}
[[nodiscard]] inline bool any(Lanes lanes) {
    return simd::has_bits(lanes);
}
/// Lane by lane, `condition ? yes : no`.
[[nodiscard]] inline Lanes choose(Lanes condition, Lanes yes, Lanes no) {
    return no ^ (condition & (yes ^ no));
}

[[nodiscard]] inline std::uint64_t count(Lanes lanes) {
    std::array<Word, Lanes::size> words;
    lanes.store_unaligned(words.data());
    int sum = 0;
#pragma GCC unroll 8
    for (const Word word : words) {
        sum += count_bits(word);
    }
    return static_cast<std::uint64_t>(sum);
}

/// For each lane, in how many of the sets that were added it is. It counts no further than three.
struct CountToThree {
    Lanes one_or_more = no_lanes();
    Lanes two_or_more = no_lanes();
    Lanes three_or_more = no_lanes();

    void add(Lanes lanes) {
        three_or_more |= two_or_more & lanes;
        two_or_more |= one_or_more & lanes;
        one_or_more |= lanes;
    }
};

/// Sums the sizes of many sets, by the Harley-Seal method. Most processors cannot count a vector's
/// bits in one instruction, so each lane keeps a binary counter of its own, a vector for each
/// digit. Only the carry out of the top digit has its bits counted: one vector in sixteen.
class Tally {
public:
    /// How many sets may be written between two calls of end_at().
    static constexpr std::size_t kRoom = 160;

    /// Sets are written from here on, and then handed over by end_at().
    [[nodiscard]] Lanes* next() { return &waiting_[size_]; }

    void end_at(const Lanes* end) {
        Digits digits = digits_;
        std::uint64_t carries = 0;
        auto size = static_cast<std::size_t>(end - waiting_.data());
        for (; size >= kGroup; size -= kGroup) {
            carries += count(carry_of<kDigits - 1>(digits, &waiting_[size - kGroup]));
        }
        digits_ = digits;
        carries_ += carries;
        size_ = size;
    }

    [[nodiscard]] std::uint64_t total() const {
        std::uint64_t sum = carries_ * kGroup;
        for (std::size_t digit = 0; digit < kDigits; ++digit) {
            sum += count(digits_[digit]) << digit;
        }
        for (std::size_t index = 0; index < size_; ++index) {
            sum += count(waiting_[index]);
        }
        return sum;
    }

private:
    static constexpr std::size_t kDigits = 4;
    static constexpr std::size_t kGroup = 1 << kDigits;
    using Digits = std::array<Lanes, kDigits>;

    /// Adds `2 << Digit` sets to the digits up to `Digit`, and returns the carry out of that one.
    template <std::size_t Digit>
    [[gnu::always_inline]] static Lanes carry_of(Digits& digits, const Lanes* sets) {
        const auto half = [&](std::size_t which) __attribute__((always_inline)) {
            if constexpr (Digit == 0) {
                return sets[which];
            } else {
                return carry_of<Digit - 1>(digits, sets + (which << Digit));
            }
        };
        // A full adder.
        const Lanes a = half(0);
        const Lanes b = half(1);
        const Lanes carry = choose(a ^ b, digits[Digit], a);
        digits[Digit] ^= a ^ b;
        return carry;
    }

    Digits digits_{no_lanes(), no_lanes(), no_lanes(), no_lanes()};
    std::uint64_t carries_ = 0;
    std::size_t size_ = 0;
    std::array<Lanes, kGroup + kRoom> waiting_;
};

}  // namespace chuhe::sliced
