// A set of points in 256 bits, so that one vector instruction updates its ranks and its files.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "bitboard/bitboard.h"
#include "bitboard/line.h"
#include "support/simd.h"

namespace chuhe {

/// Each point is held twice: by ranks, as in a Bitboard, and again by files. So every line of the
/// board is a run of bits, which a table or a subtraction can work on.
///
///     word 0   Red's half
///     word 1   Black's half, and file a in its top 16 bits
///     word 2   files b to e, in 16 bits each
///     word 3   files f to i
class alignas(32) TwinSet {
public:
    constexpr TwinSet() = default;

    /// These two build tables at compile time. A point of an ordinary set needs both.
    constexpr void insert_by_rank(Square square) {
        words_[index_of(square.half())] |= Word{1} << square.bit();
    }
    constexpr void insert_by_file(Square square) {
        const auto bit = static_cast<std::size_t>((8 * file_offset(square)) + square.rank());
        words_[bit / 64] |= Word{1} << (bit % 64);
    }
    [[nodiscard]] static const TwinSet& of(Square square);

    [[nodiscard]] Bitboard squares() const { return {words_[0], words_[1] & kHalfPoints}; }
    /// The same as a vector.
    [[nodiscard]] simd::WordPair by_ranks() const {
        return simd::WordPair::load_aligned(words_.data()) & kHalfPoints;
    }
    /// The points of the set on the rank and the file through `square`.
    [[nodiscard]] Cross through(Square square) const {
        std::uint16_t file = 0;
        std::memcpy(&file, reinterpret_cast<const char*>(words_.data()) + file_offset(square), 2);
        const Word rank = words_[index_of(square.half())] >> square.rank_start();
        return {.rank = static_cast<LineMask>(rank) & kWholeRank, .file = file};
    }

    /// The set whose vectors are `operation` of the vectors of `sets`. On the tiers with narrow
    /// vectors it is called twice.
    template <class Operation, class... Sets>
    [[nodiscard]] [[gnu::always_inline]] static TwinSet combine(Operation operation,
                                                                const Sets&... sets) {
        TwinSet result;
#pragma GCC unroll 2
        for (std::size_t part = 0; part < kWords; part += simd::Words::size) {
            operation(sets.vector(part)...).store_aligned(&result.words_[part]);
        }
        return result;
    }
    /// Whether that set has any bit.
    template <class Operation, class... Sets>
    [[nodiscard]] [[gnu::always_inline]] static bool any_of(Operation operation,
                                                            const Sets&... sets) {
        simd::Words bits = operation(sets.vector(0)...);
        if constexpr (simd::Words::size < kWords) {
            bits |= operation(sets.vector(simd::Words::size)...);
        }
        return simd::has_bits(bits);
    }

    [[nodiscard]] bool meets(const TwinSet& other) const {
        return any_of([](auto a, auto b) { return a & b; }, *this, other);
    }
    [[nodiscard]] TwinSet without(const TwinSet& other) const {
        return combine([](auto a, auto b) { return a & ~b; }, *this, other);
    }
    /// The set itself, or the empty one.
    [[nodiscard]] TwinSet only_if(bool kept) const {
        return combine([kept](auto a) { return a & simd::Words(0 - Word{kept}); }, *this);
    }
    friend TwinSet operator|(const TwinSet& a, const TwinSet& b) {
        return combine([](auto x, auto y) { return x | y; }, a, b);
    }
    friend TwinSet operator^(const TwinSet& a, const TwinSet& b) {
        return combine([](auto x, auto y) { return x ^ y; }, a, b);
    }
    TwinSet& operator^=(const TwinSet& other) {
#pragma GCC unroll 2
        for (std::size_t part = 0; part < kWords; part += simd::Words::size) {
            (vector(part) ^ other.vector(part)).store_aligned(&words_[part]);
        }
        return *this;
    }

    bool operator==(const TwinSet&) const = default;

private:
    static constexpr std::size_t kWords = 4;

    /// In bytes.
    static constexpr std::ptrdiff_t file_offset(Square square) {
        return 14 + (2 * std::ptrdiff_t{square.file()});
    }
    [[nodiscard]] simd::Words vector(std::size_t part) const {
        return simd::Words::load_aligned(&words_[part]);
    }

    std::array<Word, kWords> words_{};
};

inline const TwinSet& TwinSet::of(Square square) {
    static constexpr auto kPoints = [] {
        BySquare<TwinSet> points;
        for (const Square point : kSquares) {
            points[point].insert_by_rank(point);
            points[point].insert_by_file(point);
        }
        return points;
    }();
    return kPoints[square];
}

}  // namespace chuhe
