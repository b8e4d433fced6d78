#pragma once

#include <compare>
#include <cstdint>
#include <string>

#include "bitboard/position.h"

namespace chuhe::deep_perft {

/// What decides whether a move is legal, apart from the points on which the pieces stand. A
/// generator that is wrong about one move is mostly wrong about all in the same situation.
struct Situation {
    /// Enemy pieces, counted by their type and by whether they are ahead of the general, on its
    /// rank or behind it, in two bits each.
    using Attackers = std::uint64_t;

    PieceType mover = PieceType::None;
    bool takes = false;
    /// Those that check now, those that only the mover holds off, and those that would check after
    /// the move.
    Attackers checks = 0;
    Attackers pins = 0;
    Attackers left = 0;

    /// `move` must follow its piece's pattern, but may expose the general.
    [[nodiscard]] static Situation of(Position position, Move move);
    /// Such as "the horse may not take, pinned by a chariot ahead".
    [[nodiscard]] std::string text() const;

    auto operator<=>(const Situation&) const = default;
};

/// The rule that decides any move at all, with the colour before it.
[[nodiscard]] std::string rule_for(const Position& position, Move move);

}  // namespace chuhe::deep_perft
