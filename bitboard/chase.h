// What the Asian rules count as a threat to capture, and so as a chase.
#pragma once

#include <cstdint>

#include "bitboard/position.h"

namespace chuhe {

/// Why an attack counts as a threat.
enum class Threat : std::uint8_t {
    None,
    /// Nothing bears on the victim's point once it is captured.
    Unprotected,
    /// The victim has defenders, but each would expose its general by recapturing.
    FalselyProtected,
    /// The victim is worth more than its attacker, so protection does not help it.
    Outranked
};

/// The threats that one move newly makes.
struct Chases {
    Bitboard victims;
    /// Where the pieces that make the threats stand after the move.
    Bitboard chasers;
    /// The last, in the enum's order, of the kinds of threat made.
    Threat threat = Threat::None;
};

/// The pieces of `colour` that can be chased: all but the general and the soldiers still at home.
[[nodiscard]] Bitboard chaseable_pieces(const Position& position, Colour colour);

/// Which of `suspects`, all chaseable and the opponent's, the quiet `move` chases. A piece is
/// chased when some attacker threatens it after the move and did not before; that attacker need not
/// be the piece that moved. `position` is worked on, and left as it was.
[[nodiscard]] Chases chases_of(Position& position, Move move, Bitboard suspects);

/// `colour`'s chariots that block the leg of a horse which would otherwise check their general.
[[nodiscard]] Bitboard horse_pinned_chariots(const Position& position, Colour colour);

}  // namespace chuhe
