#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "bitboard/piece.h"

namespace chuhe {

inline constexpr int kFiles = 9;
inline constexpr int kRanks = 10;
inline constexpr int kRanksPerHalf = kRanks / 2;
inline constexpr std::size_t kSquareCount = 90;
inline constexpr std::size_t kSquaresPerHalf = kSquareCount / 2;

/// One of the 90 points. Files 0-8 (a-i) run from Red's left, and rank 0 is Red's back rank.
///
/// The index is the point's bit in a Bitboard. Each side's half has a word to itself, numbered from
/// that side's back rank, so both sides see the same word and share their tables:
///
///     rank 9   64 65 .. 72      Black's half
///     rank 5  100 .. .. 108
///     ~~~~~~~~ river ~~~~~~~~
///     rank 4   36 37 .. 44
///     rank 0    0  1 ..  8      Red's half
class Square {
public:
    static constexpr unsigned kHalfStride = 64;
    /// Every index() is below this.
    static constexpr std::size_t kIndices = kHalfStride + kSquaresPerHalf;

    constexpr Square() = default;
    constexpr Square(int file, int rank)
        : Square{rank < kRanksPerHalf
                     ? in_half(Colour::Red, static_cast<unsigned>((rank * kFiles) + file))
                     : in_half(Colour::Black,
                               static_cast<unsigned>(((kRanks - 1 - rank) * kFiles) + file))} {
        assert(exists(file, rank));
    }

    [[nodiscard]] static constexpr bool exists(int file, int rank) {
        return file >= 0 && file < kFiles && rank >= 0 && rank < kRanks;
    }

    [[nodiscard]] static constexpr Square from_index(std::size_t index) {
        Square square;
        square.code_ = static_cast<Code>(index);
        return square;
    }

    [[nodiscard]] static constexpr Square in_half(Colour half, unsigned bit) {
        return from_index((index_of(half) * kHalfStride) + bit);
    }

    /// Reads ICCS such as "e0", in either case.
    [[nodiscard]] static constexpr std::optional<Square> parse(std::string_view text) {
        if (text.size() != 2) {
            return std::nullopt;
        }
        const int file = text[0] - (text[0] < 'a' ? 'A' : 'a');
        const int rank = text[1] - '0';
        return exists(file, rank) ? std::optional{Square{file, rank}} : std::nullopt;
    }

    [[nodiscard]] constexpr std::size_t index() const { return static_cast<std::size_t>(code_); }
    [[nodiscard]] constexpr int file() const { return kPlaces[index()].file; }
    [[nodiscard]] constexpr int rank() const { return kPlaces[index()].rank; }
    /// The rank counted from `colour`'s own back rank.
    [[nodiscard]] constexpr int rank_for(Colour colour) const { return seen_by(colour).rank(); }

    /// Whose side of the river this is, and which bit of that side's word.
    [[nodiscard]] constexpr Colour half() const {
        return static_cast<Colour>(index() / kHalfStride);
    }
    [[nodiscard]] constexpr unsigned bit() const { return index() % kHalfStride; }

    /// The bit at which its rank starts.
    [[nodiscard]] constexpr unsigned rank_start() const { return kPlaces[index()].rank_start; }

    /// The same point across the river.
    [[nodiscard]] constexpr Square flipped() const { return from_index(index() ^ kHalfStride); }
    /// The same point on the other flank.
    [[nodiscard]] constexpr Square mirrored() const { return {kFiles - 1 - file(), rank()}; }
    /// The point that is to Red what this one is to `colour`.
    [[nodiscard]] constexpr Square seen_by(Colour colour) const {
        return from_index(index() ^ (index_of(colour) * kHalfStride));
    }

    /// ICCS, such as "e0".
    [[nodiscard]] std::string text() const {
        return {static_cast<char>('a' + file()), static_cast<char>('0' + rank())};
    }

    constexpr bool operator==(const Square&) const = default;

private:
    enum class Code : std::uint8_t {};
    /// A look-up is faster than dividing by nine.
    struct alignas(4) Place {
        std::uint8_t file;
        std::uint8_t rank;
        std::uint8_t rank_start;
    };
    static constexpr auto kPlaces = [] {
        std::array<Place, kIndices> places{};
        for (std::size_t bit = 0; bit < kSquaresPerHalf; ++bit) {
            const auto file = static_cast<std::uint8_t>(bit % kFiles);
            const auto rank = static_cast<std::uint8_t>(bit / kFiles);
            const auto start = static_cast<std::uint8_t>(bit - file);
            places[bit] = {file, rank, start};
            places[kHalfStride + bit] = {file, static_cast<std::uint8_t>(kRanks - 1 - rank), start};
        }
        return places;
    }();

    Code code_{};
};

/// Every square, rank by rank from a0 to i9.
inline constexpr std::array<Square, kSquareCount> kSquares = [] {
    std::array<Square, kSquareCount> squares{};
    std::size_t next = 0;
    for (int rank = 0; rank < kRanks; ++rank) {
        for (int file = 0; file < kFiles; ++file) {
            squares[next++] = Square{file, rank};
        }
    }
    return squares;
}();

/// One `T` for each square.
template <class T>
class BySquare {
public:
    [[nodiscard]] constexpr T& operator[](Square square) { return items_[square.index()]; }
    [[nodiscard]] constexpr const T& operator[](Square square) const {
        return items_[square.index()];
    }
    bool operator==(const BySquare&) const = default;

private:
    std::array<T, Square::kIndices> items_{};
};

}  // namespace chuhe
