// Ranks and files as words of their own, which makes a chariot or cannon move a small look-up.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "bitboard/bitboard.h"

namespace chuhe {

/// Points on one line: bit n is file n of a rank, or rank n of a file.
using LineMask = std::uint32_t;

inline constexpr unsigned kLineBits = 10;
inline constexpr LineMask kWholeRank = (1U << kFiles) - 1;
inline constexpr LineMask kWholeFile = (1U << kRanks) - 1;

/// What stands on one rank or file, as six masks in one word, so that one XOR updates them all:
/// every piece, Red's pieces, and for each side its chariots and its cannons.
///
/// A general counts as a chariot here. The only piece that it attacks from afar is the other
/// general, and so the rule against facing generals needs no code of its own.
class Line {
public:
    [[nodiscard]] constexpr LineMask occupied() const { return field(kOccupied); }
    [[nodiscard]] constexpr LineMask pieces(Colour colour) const {
        const Word red = word_ >> kRed;
        return static_cast<LineMask>(colour == Colour::Red ? red : red ^ word_) & kWholeFile;
    }
    [[nodiscard]] constexpr LineMask chariots(Colour colour) const {
        return field(sliders_field(colour));
    }
    [[nodiscard]] constexpr LineMask cannons(Colour colour) const {
        return field(sliders_field(colour) + kLineBits);
    }
    /// chariots() with cannons() above it, which lines up with Reach::attack_origins().
    [[nodiscard]] constexpr std::uint32_t sliders(Colour colour) const {
        return static_cast<std::uint32_t>(word_ >> sliders_field(colour)) &
               ((1U << (2 * kLineBits)) - 1);
    }

    constexpr void toggle(Piece piece, int place) { word_ ^= kPatterns[piece.index()] << place; }

    /// The line with whatever stands on `points` taken off.
    [[nodiscard]] constexpr Line cleared(LineMask points) const {
        Line line = *this;
        line.word_ &= ~(kEveryField * points);
        return line;
    }
    /// The line with `points` occupied by pieces that only block.
    [[nodiscard]] constexpr Line blocked(LineMask points) const {
        Line line = cleared(points);
        line.word_ |= points;
        return line;
    }

    /// The line with `piece` on `points`.
    [[nodiscard]] constexpr Line with(Piece piece, LineMask points) const {
        Line line = cleared(points);
        line.word_ |= kPatterns[piece.index()] * points;
        return line;
    }

    constexpr bool operator==(const Line&) const = default;

private:
    static constexpr unsigned kOccupied = 0;
    static constexpr unsigned kRed = kLineBits;
    static constexpr unsigned kRedSliders = 2 * kLineBits;
    static constexpr unsigned kBlackSliders = 4 * kLineBits;
    static constexpr Word kEveryField = ((Word{1} << (6 * kLineBits)) - 1) / kWholeFile;

    static constexpr std::array<Word, Piece::kIndices> kPatterns = [] {
        std::array<Word, Piece::kIndices> patterns{};
        for (const Colour colour : kColours) {
            const bool red = colour == Colour::Red;
            const Word chariot = Word{1} << (red ? kRedSliders : kBlackSliders);
            for (const PieceType type : kPieceTypes) {
                Word& pattern = patterns[Piece{colour, type}.index()];
                pattern = (Word{1} << kOccupied) | (red ? Word{1} << kRed : 0);
                if (type == PieceType::Chariot || type == PieceType::General) {
                    pattern |= chariot;
                } else if (type == PieceType::Cannon) {
                    pattern |= chariot << kLineBits;
                }
            }
        }
        return patterns;
    }();

    static constexpr unsigned sliders_field(Colour colour) {
        return colour == Colour::Red ? kRedSliders : kBlackSliders;
    }
    [[nodiscard]] constexpr LineMask field(unsigned shift) const {
        return static_cast<LineMask>(word_ >> shift) & kWholeFile;
    }

    Word word_ = 0;
};

/// What is seen in both directions from one place on a line of ten. Ranks, which have nine places,
/// share the table and mask the tenth away.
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
    /// Where a chariot or a cannon would attack this place from; AND it with Line::sliders().
    [[nodiscard]] constexpr std::uint32_t attack_origins() const { return bits_; }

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
    return ((std::bit_floor(all) << 1) - (all & (0 - all))) ^ self;
}

/// The squares that a mask of `square`'s rank stands for.
[[nodiscard]] constexpr Bitboard on_rank_of(Square square, LineMask points) {
    const Word word = Word{points} << (square.bit() - static_cast<unsigned>(square.file()));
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

/// Points on the rank and on the file through one square.
struct Cross {
    LineMask rank = 0;
    LineMask file = 0;

    /// Where `square` lies on the rank and the file through `centre`, if it does.
    [[nodiscard]] static constexpr Cross through(Square centre, Square square) {
        return {.rank = LineMask{square.rank() == centre.rank()} << square.file(),
                .file = LineMask{square.file() == centre.file()} << square.rank()};
    }
    /// The same for a set of squares.
    [[nodiscard]] static constexpr Cross of(Bitboard set, Square centre) {
        // A product moves a file's five bits together. Black's half runs the other way.
        const auto gather = [&](Colour half, Word spread, int shift) {
            return ((((set.half(half) >> centre.file()) & kFirstFile) * spread) >> shift) & 31;
        };
        const Word rank =
            set.half(centre.half()) >> (centre.bit() - static_cast<unsigned>(centre.file()));
        return {.rank = static_cast<LineMask>(rank) & kWholeRank,
                .file = static_cast<LineMask>(
                    gather(Colour::Red, 0x1'0101'0101, 32) |
                    (gather(Colour::Black, 0x100'4010'0401, 36) << kRanksPerHalf))};
    }

    [[nodiscard]] constexpr Word both() const { return rank | (file << kLineBits); }
    [[nodiscard]] constexpr int count() const { return count_bits(both()); }
    [[nodiscard]] Bitboard squares(Square centre) const {
        return on_rank_of(centre, rank) | on_file_of(centre, file);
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
