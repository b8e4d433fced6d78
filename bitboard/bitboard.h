#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <iterator>

#include "bitboard/bits.h"
#include "bitboard/piece.h"
#include "bitboard/square.h"

namespace chuhe {

// Regions of one side's word. They are the same for both sides.
inline constexpr Word kHalfPoints = (Word{1} << kSquaresPerHalf) - 1;
inline constexpr Word kBackRank = (Word{1} << kFiles) - 1;
inline constexpr Word kRiverBank = kBackRank << (kFiles * (kRanksPerHalf - 1));
inline constexpr Word kFirstFile = kHalfPoints / kBackRank;
inline constexpr Word kLastFile = kFirstFile << (kFiles - 1);

/// A set of squares in 128 bits: one word for each side of the river. See Square for the layout.
class alignas(16) Bitboard {
public:
    class Iterator;

    constexpr Bitboard() = default;
    constexpr Bitboard(Word red_half, Word black_half) : words_{red_half, black_half} {}
    constexpr explicit Bitboard(Square square)
        : Bitboard{Word{square.half() == Colour::Red} << square.bit(),
                   Word{square.half() == Colour::Black} << square.bit()} {}

    /// The set with `home` on `colour`'s side of the river and `away` on the other.
    [[nodiscard]] static constexpr Bitboard seen_by(Colour colour, Word home, Word away = 0) {
        return colour == Colour::Red ? Bitboard{home, away} : Bitboard{away, home};
    }
    [[nodiscard]] static constexpr Bitboard all() { return {kHalfPoints, kHalfPoints}; }

    [[nodiscard]] constexpr Word half(Colour colour) const { return words_[index_of(colour)]; }
    [[nodiscard]] constexpr bool any() const { return (words_[0] | words_[1]) != 0; }
    [[nodiscard]] constexpr bool empty() const { return !any(); }
    [[nodiscard]] constexpr int count() const {
        return count_bits(words_[0]) + count_bits(words_[1]);
    }
    [[nodiscard]] constexpr bool contains(Square square) const {
        return ((half(square.half()) >> square.bit()) & 1) != 0;
    }
    /// The square with the lowest index. There must be one.
    [[nodiscard]] constexpr Square first() const {
        assert(any());
        // Arithmetic, because a branch on which half holds the square is mispredicted too often.
        const Word in_black_half = Word{words_[0] == 0};
        return Square::from_index(lowest_bit(words_[0] | (words_[1] & (0 - in_black_half))) +
                                  (in_black_half * Square::kHalfStride));
    }
    [[nodiscard]] constexpr Bitboard without_first() const {
        return {without_lowest_bit(words_[0]), words_[1] & (words_[1] - Word{words_[0] == 0})};
    }
    [[nodiscard]] constexpr Bitboard without(Bitboard other) const {
        return {words_[0] & ~other.words_[0], words_[1] & ~other.words_[1]};
    }

    constexpr void toggle(Square square) {
        words_[index_of(square.half())] ^= Word{1} << square.bit();
    }

    friend constexpr Bitboard operator&(Bitboard a, Bitboard b) {
        return {a.words_[0] & b.words_[0], a.words_[1] & b.words_[1]};
    }
    friend constexpr Bitboard operator|(Bitboard a, Bitboard b) {
        return {a.words_[0] | b.words_[0], a.words_[1] | b.words_[1]};
    }
    friend constexpr Bitboard operator^(Bitboard a, Bitboard b) {
        return {a.words_[0] ^ b.words_[0], a.words_[1] ^ b.words_[1]};
    }
    constexpr Bitboard& operator&=(Bitboard other) { return *this = *this & other; }
    constexpr Bitboard& operator|=(Bitboard other) { return *this = *this | other; }
    constexpr Bitboard& operator^=(Bitboard other) { return *this = *this ^ other; }
    friend constexpr bool operator==(Bitboard a, Bitboard b) { return (a ^ b).empty(); }

    /// Calls `visit(square)` in index order. These two loops take fewer instructions than a range
    /// loop's one, but have two ends to mispredict: they suit a set that seldom changes.
    template <class Visit>
    [[gnu::always_inline]] constexpr void for_each(Visit visit) const {
        for (Word rest = words_[0]; rest != 0; rest = without_lowest_bit(rest)) {
            visit(Square::in_half(Colour::Red, lowest_bit(rest)));
        }
        for (Word rest = words_[1]; rest != 0; rest = without_lowest_bit(rest)) {
            visit(Square::in_half(Colour::Black, lowest_bit(rest)));
        }
    }

    [[nodiscard]] constexpr Iterator begin() const;
    [[nodiscard]] static constexpr std::default_sentinel_t end() { return {}; }

private:
    std::array<Word, 2> words_{};
};

class Bitboard::Iterator {
public:
    constexpr explicit Iterator(Bitboard rest) : rest_{rest} {}

    constexpr Square operator*() const { return rest_.first(); }
    constexpr Iterator& operator++() {
        rest_ = rest_.without_first();
        return *this;
    }
    constexpr bool operator==(std::default_sentinel_t /*end*/) const { return rest_.empty(); }

private:
    Bitboard rest_;
};

constexpr Bitboard::Iterator Bitboard::begin() const {
    return Iterator{*this};
}

}  // namespace chuhe
