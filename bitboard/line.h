// Ranks and files as words of their own, which makes a chariot or cannon move a small look-up.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "bitboard/bitboard.h"
#include "support/simd.h"

namespace chuhe {

/// Points on one line: bit n is file n of a rank, or rank n of a file.
using LineMask = std::uint32_t;

inline constexpr unsigned kLineBits = 10;
inline constexpr LineMask kWholeRank = (1U << kFiles) - 1;
inline constexpr LineMask kWholeFile = (1U << kRanks) - 1;

/// What is seen in both directions from one place on a line of ten. Ranks, which have nine places,
/// share the table and mask the tenth away.
///
///     line        x . x . @ . . x x x      @ is the place, and each x a piece
///     chariot()   . . 1 1 . 1 1 1 . .
///     cannon()    1 . . 1 . 1 1 . 1 .
///     third()     . . . . . . . . . 1
class Reach {
public:
    constexpr Reach() = default;
    constexpr Reach(LineMask chariot, LineMask cannon, LineMask third)
        : bits_{chariot | (cannon << kLineBits) | (third << (2 * kLineBits))} {}

    /// The open points and the first piece each way.
    [[nodiscard]] constexpr LineMask chariot() const { return bits_ & kWholeFile; }
    /// The open points and the second piece each way.
    [[nodiscard]] constexpr LineMask cannon() const { return (bits_ >> kLineBits) & kWholeFile; }
    /// The third piece each way: a cannon there pins both screens.
    [[nodiscard]] constexpr LineMask third() const { return bits_ >> (2 * kLineBits); }

private:
    std::uint32_t bits_ = 0;
};

using ReachTable = std::array<std::array<Reach, kWholeFile + 1>, kLineBits>;
extern const ReachTable kReach;

[[nodiscard]] inline Reach reach_from(int place, LineMask occupied) {
    return kReach[static_cast<std::size_t>(place)][occupied];
}

/// The points from beside `place` up to and including the farthest of `ends`, both ways.
[[nodiscard]] constexpr LineMask span_from(int place, LineMask ends) {
    const LineMask self = 1U << place;
    const LineMask all = ends | self;
    // Twice the highest bit, less the lowest, is a run of ones from the one to the other.
    return ((std::bit_floor(all) << 1) - (all & (0 - all))) ^ self;
}

/// The squares that a mask of `square`'s rank stands for.
[[nodiscard]] constexpr Bitboard on_rank_of(Square square, LineMask points) {
    const Word word = Word{points} << square.rank_start();
    return Bitboard::seen_by(square.half(), word);
}

/// The squares that a mask of `square`'s file stands for.
[[nodiscard]] inline Bitboard on_file_of(Square square, LineMask points) {
    constexpr std::size_t kHalfMasks = 1U << kRanksPerHalf;
    static constexpr auto kOnFirstFile = [] {
        std::array<std::array<Word, kHalfMasks>, 2> words{};
        for (std::size_t mask = 0; mask < kHalfMasks; ++mask) {
            for (int rank = 0; rank < kRanksPerHalf; ++rank) {
                const Word present = (mask >> rank) & 1;
                words[0][mask] |= present << Square{0, rank}.bit();
                words[1][mask] |= present << Square{0, kRanksPerHalf + rank}.bit();
            }
        }
        return words;
    }();
    return {kOnFirstFile[0][points % kHalfMasks] << square.file(),
            kOnFirstFile[1][points / kHalfMasks] << square.file()};
}

/// All the points of the ranks that a mask of a file names.
extern const std::array<Bitboard, kWholeFile + 1> kWholeRanks;

/// A set as a vector, and back. That suits code which only combines sets and stores them.
[[nodiscard]] inline simd::WordPair as_vector(const Bitboard& set) {
    return simd::WordPair::load_aligned(reinterpret_cast<const Word*>(&set));
}
inline void store(simd::WordPair vector, Bitboard& set) {
    vector.store_aligned(reinterpret_cast<Word*>(&set));
}

/// Points on the rank and on the file through one square.
struct Cross {
    LineMask rank = 0;
    LineMask file = 0;

    /// Where `square` lies on the rank and the file through `centre`, if it does.
    [[nodiscard]] static constexpr Cross through(Square centre, Square square) {
        return {.rank = LineMask{square.rank() == centre.rank()} << square.file(),
                .file = LineMask{square.file() == centre.file()} << square.rank()};
    }

    friend constexpr Cross operator&(Cross a, Cross b) {
        return {a.rank & b.rank, a.file & b.file};
    }
    friend constexpr Cross operator|(Cross a, Cross b) {
        return {a.rank | b.rank, a.file | b.file};
    }
    [[nodiscard]] constexpr Cross without(Cross other) const {
        return {rank & ~other.rank, file & ~other.file};
    }

    [[nodiscard]] constexpr Word both() const { return rank | (file << kLineBits); }
    [[nodiscard]] constexpr int count() const { return count_bits(both()); }
    [[nodiscard]] Bitboard squares(Square centre) const {
        return on_rank_of(centre, rank) | on_file_of(centre, file);
    }
    /// The same as a vector: each mask is spread over the whole board, and cut down to its line.
    [[nodiscard]] simd::WordPair square_vector(Square centre) const {
        static constexpr auto kLinesThrough = [] {
            BySquare<std::array<Bitboard, 2>> lines;
            for (const Square square : kSquares) {
                const Word on_file = kFirstFile << square.file();
                lines[square] = {on_rank_of(square, kWholeRank), {on_file, on_file}};
            }
            return lines;
        }();
        const auto& [own_rank, own_file] = kLinesThrough[centre];
        return (simd::WordPair(rank * kFirstFile) & as_vector(own_rank)) |
               (as_vector(kWholeRanks[file]) & as_vector(own_file));
    }
    /// The square that a bit of both() stands for.
    [[nodiscard]] static Square square_at(Square centre, unsigned bit) {
        static constexpr auto kSquaresOnLines = [] {
            BySquare<std::array<Square, 2 * std::size_t{kLineBits}>> table;
            for (const Square from : kSquares) {
                for (std::size_t place = 0; place < kLineBits; ++place) {
                    table[from][place] = Square{static_cast<int>(place % kFiles), from.rank()};
                    table[from][kLineBits + place] = Square{from.file(), static_cast<int>(place)};
                }
            }
            return table;
        }();
        return kSquaresOnLines[centre][bit];
    }
};

}  // namespace chuhe
