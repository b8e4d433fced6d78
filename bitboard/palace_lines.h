// Attacks on a palace point along its rank and its file, both in one vector and without a table
// of occupancies.
#pragma once

#include "bitboard/twin_set.h"

namespace chuhe {

/// The lines through one point: the rank in the half of a TwinSet that is laid out by ranks, and
/// the file in the other. Each then lies within a word of its own.
struct PalaceLines {
    /// The points at higher bits than this one, and those at lower bits.
    TwinSet above;
    TwinSet below;
    /// Every point that can have a part in an attack on this one, by any piece.
    TwinSet surroundings;
};

/// Only the entries of palace points are filled.
extern const BySquare<PalaceLines> kPalaceLines;

/// The pieces that matter to an attack along a line.
struct FarAttackers {
    TwinSet occupied;
    /// With their general: the only piece that it attacks from afar is the other general, and so
    /// the rule against facing generals needs no code of its own.
    TwinSet chariots;
    TwinSet cannons;

    /// This is the o - 2r trick, known from hyperbola quintessence. Take the occupancy o of a line,
    /// and a piece r on it. Subtracting twice r borrows from the next piece up the line, and that
    /// is the only piece whose bit is cleared:
    ///
    ///                      high bits         low bits
    ///     line               .  K  .  .  N  .  c  .
    ///     o                  0  1  0  0  1  0  1  0
    ///     o - 2c             0  1  0  0  0  1  1  0
    ///     o & ~(o - 2c)      0  0  0  0  1  0  0  0      N is the cannon's screen
    ///     the same from N    0  1  0  0  0  0  0  0      and so it attacks K
    ///
    /// A borrow only runs upward, and reversing the bits is dear. So on the upper side we look from
    /// the point for its first two pieces, and on the lower side we follow the attackers up to it.
    [[nodiscard]] [[gnu::always_inline]] bool attack(Square point) const {
        using simd::Words;
        const PalaceLines& lines = kPalaceLines[point];
        const auto hits = [](Words pieces, Words chariot, Words cannon, Words above, Words below,
                             Words self) {
            // x & (x - 1) drops the lowest piece, and x & ~(x - 1) keeps only that.
            const Words from_first = pieces & above;
            const Words from_second = from_first & (from_first - 1);
            const Words from_above = (from_first & ~(from_first - 1) & chariot) |
                                     (from_second & ~(from_second - 1) & cannon);

            const Words lower = (pieces & below) | self;
            const auto next_after = [&](Words sources) {
                const Words sliders = sources & below;
                return lower & ~(lower - sliders - sliders);
            };
            // A cannon's screen attacks as a chariot there would.
            return from_above | (next_after(chariot | next_after(cannon)) & self);
        };
        return TwinSet::any_of(hits, occupied, chariots, cannons, lines.above, lines.below,
                               TwinSet::of(point));
    }
};

}  // namespace chuhe
