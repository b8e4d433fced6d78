// Who is to blame for a repetition, by the Asian (WXF) rules.
//
// A window is the plies that lead from an occurrence of a position back to it. Each side's conduct
// is the worst thing that all of its moves in the window do, and the side with the worse conduct
// loses. The search asks only who that is; the referee also asks for the evidence.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "bitboard/chase.h"
#include "bitboard/history.h"

namespace chuhe {

/// From harmless to worst.
enum class Conduct : std::uint8_t {
    Allowed,
    /// Every move chases one and the same piece.
    Chase,
    /// Every move chases one and the same chariot, which a horse pins to its general.
    PinnedChariotChase,
    /// Every move gives check.
    Check
};

/// One side's conduct, with the pieces involved where they stand at the end of the window.
struct Evidence {
    Conduct conduct = Conduct::Allowed;
    /// The pieces that checked or chased.
    Bitboard attackers{};
    /// The general, or the chased piece. Of several that were chased throughout, one.
    Square victim{};
    /// For a chase.
    Threat threat = Threat::None;
};

/// The side that loses when `window` is repeated from `position`. Nobody, for a draw. It allocates
/// nothing, and gives up on a side at its first harmless move.
[[nodiscard]] std::optional<Colour> repetition_loser(const Position& position,
                                                     std::span<const Ply> window);

/// What repetition_loser() holds against `side`.
[[nodiscard]] Evidence repetition_evidence(const Position& position, std::span<const Ply> window,
                                           Colour side);

}  // namespace chuhe
