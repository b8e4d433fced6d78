// What a piece attacks and what attacks a point, with no regard for pins.
#pragma once

#include "bitboard/leapers.h"
#include "bitboard/placement.h"
#include "bitboard/position.h"

namespace chuhe {

/// The open points that a chariot or cannon on `from` slides to, and the pieces of either colour
/// that it bears on.
template <PieceType Type>
[[nodiscard]] Cross slider_reach(Square from, Cross occupied) {
    const Reach along_rank = reach_from(from.file(), occupied.rank);
    const Reach along_file = reach_from(from.rank(), occupied.file);
    if constexpr (Type == PieceType::Chariot) {
        return {.rank = along_rank.chariot() & kWholeRank, .file = along_file.chariot()};
    } else {
        return {.rank = along_rank.cannon() & kWholeRank, .file = along_file.cannon()};
    }
}

template <PieceType Type>
[[nodiscard]] Bitboard slider_targets(const Position& position, Square from) {
    return slider_reach<Type>(from, position.occupied_through(from)).squares(from);
}

[[nodiscard]] inline Bitboard horse_targets(const Position& position, Square from) {
    return kHorseLeaps[from][leg_blockers(from, position.occupied_through(from))];
}

/// The points behind one screen from `square`, up to the next piece: where a cannon there would
/// capture, and from where a cannon would capture on it. `reach` is a chariot's from there.
[[nodiscard]] inline Cross behind_one_screen(Square square, Cross occupied, Cross reach) {
    return slider_reach<PieceType::Chariot>(square, occupied.without(reach)).without(reach);
}

/// Where `piece` could go from `from`, counting points that hold a piece of its own side.
[[nodiscard]] Bitboard targets_of(const Position& position, Piece piece, Square from);

/// The pieces of `attacker` that could capture a piece on `target`. Generals attack by their step
/// alone here; checkers() knows that they may not face each other.
[[nodiscard]] Bitboard attackers_of(const Position& position, Square target, Colour attacker);

/// The pieces that attack `colour`'s general, with the other general if the two face each other.
[[nodiscard]] Bitboard checkers(const Position& position, Colour colour);

}  // namespace chuhe
