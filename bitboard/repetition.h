// Who is to blame for a repetition.
#pragma once

#include <optional>
#include <span>

#include "bitboard/history.h"

namespace chuhe {

/// The side that loses when `window`, the plies that lead from an occurrence of `position` back to
/// it, is repeated. Nobody, for a draw.
[[nodiscard]] std::optional<Colour> repetition_loser(const Position& position,
                                                     std::span<const Ply> window);

}  // namespace chuhe
