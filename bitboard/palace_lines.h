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

    [[nodiscard]] [[gnu::always_inline]] bool attack(Square point) const {
        using simd::Words;
        const PalaceLines& lines = kPalaceLines[point];
        // A subtraction borrows from the next piece up the line. So we look up from the point, but
        // follow the attacks from below up to it.
        const auto hits = [](Words pieces, Words chariot, Words cannon, Words above, Words below,
                             Words self) {
            const Words from_first = pieces & above;
            const Words from_second = from_first & (from_first - 1);
            const Words from_above = (from_first & ~(from_first - 1) & chariot) |
                                     (from_second & ~(from_second - 1) & cannon);

            const Words lower = (pieces & below) | self;
            const auto next_after = [&](Words sources) {
                const Words kept = sources & below;
                return lower & ~(lower - kept - kept);
            };
            return from_above | (next_after(chariot | next_after(cannon)) & self);
        };
        return TwinSet::any_of(hits, occupied, chariots, cannons, lines.above, lines.below,
                               TwinSet::of(point));
    }
};

}  // namespace chuhe
