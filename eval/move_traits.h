// What the policy sees of a quiet move, beyond its two points.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "bitboard/position.h"
#include "support/simd.h"

namespace chuhe {

/// The open points from which each type would attack `target`, ignoring horses' legs.
struct AttackingPoints {
    AttackingPoints(const Position& position, Square target);

    Bitboard horse;
    Bitboard chariot;
    Bitboard cannon;
    Bitboard soldier;
};

/// The tactics of the quiet moves of one position. They are worked out once, as sets of points, so
/// that a move only looks up its two. Pins are ignored.
class MoveTraits {
public:
    /// A move has three traits, each a number below kCount.
    using Traits = std::array<std::uint16_t, 3>;
    static constexpr std::size_t kPerType = std::size_t{3} * 512;
    static constexpr std::size_t kCount = kPieceTypes.size() * kPerType;

    explicit MoveTraits(const Position& position);

    [[nodiscard]] [[gnu::always_inline]] Traits of(PieceType type, Move move) const {
        const unsigned from = ground_.at(move.from());
        const unsigned to = ground_.at(move.to());
        const unsigned aims = aims_[index_of(type)].at(move.to());
        const unsigned leaves_another =
            unsigned{any_hangs_} & unsigned{move.from() != lone_hanging_};
        const std::size_t first = (index_of(type) - 1) * kPerType;
        const auto trait = [first](std::size_t kind, unsigned bits) {
            return static_cast<std::uint16_t>(first + (512 * kind) + bits);
        };
        return {// How safe the piece is before and after.
                trait(0, ((from & 15) << 5) | (to & 31)),
                // What it then bears on.
                trait(1, (leaves_another << 8) | aims),
                // Which lines it opens and closes.
                trait(2, (leaves_another << 7) | ((aims >> kUnsafe) << 6) |
                             ((from >> kShield) << 3) | (to >> kShield))};
    }

    /// All the points that the opponent attacks.
    [[nodiscard]] Bitboard attacked_points() const { return attacked_points_; }

private:
    /// Eight sets of points, laid out so that one vector instruction tells which hold a point.
    class Planes {
    public:
        void add(std::size_t plane, Bitboard points) {
            words_[0][plane] |= points.half(Colour::Red);
            words_[1][plane] |= points.half(Colour::Black);
        }
        [[nodiscard]] unsigned at(Square square) const {
            return simd::bit_of_each(words_[index_of(square.half())], square.bit());
        }

    private:
        alignas(64) std::array<std::array<Word, 8>, 2> words_{};
    };

    // The planes of `ground_`. The first three count the least attacker from 1 to 4.
    static constexpr unsigned kDefended = 3;
    /// The mover itself usually bears on the point that it goes to.
    static constexpr unsigned kDefendedTwice = 4;
    /// Between a major piece of ours that hangs and what attacks it.
    static constexpr unsigned kShield = 5;
    /// Between their general and a cannon that lacks a screen.
    static constexpr unsigned kScreen = 6;
    /// Between their general and a chariot or cannon that has one screen too many.
    static constexpr unsigned kCover = 7;

    // The first six planes of `aims_` hold the points from which the type would bear on: their
    // general, a chariot, another major piece that is loose, one that is defended, a loose minor
    // piece, and a piece of ours that hangs.
    /// Where it could be taken for nothing, or by a lesser piece.
    static constexpr unsigned kUnsafe = 7;

    void aim_at(const Position& position, Square target, std::size_t plane);
    void read_lines(const Position& position, Bitboard hanging_majors);

    Planes ground_;
    std::array<Planes, kPieceTypeIndices> aims_;
    Bitboard attacked_points_;
    /// Whether a major piece of ours hangs, and its point if it is the only one.
    bool any_hangs_ = false;
    Square lone_hanging_ = Square::from_index(kSquaresPerHalf);
};

}  // namespace chuhe
