#pragma once

#include "bitboard/attack_map.h"

namespace chuhe {

/// Static exchange evaluation (SEE): whether `move` gains at least `threshold` points of material
/// if both sides then go on capturing on its point, each with its least piece and for as long as
/// that pays. Screens, legs and eyes come and go as the pieces leave. Pins are ignored, except that
/// a general never steps into attack.
[[nodiscard]] bool see_at_least(const Position& position, const AttackMap& attacks, Move move,
                                int threshold);

}  // namespace chuhe
