// The hand-written evaluation: material and a weight for each piece on each point.
#pragma once

#include <cstddef>
#include <cstdint>

#include "eval/psqt_sums.h"

namespace chuhe::psqt {

/// What a piece adds to its side's eight sums. The flanks are those of Red's perspective.
enum class Lane : std::uint8_t {
    Opening,        ///< its value with all the major pieces on the board
    Endgame,        ///< its value with none
    Force,          ///< its weight as an attacker, which also tells the phase of the game
    Defence,        ///< its worth as part of the wall of advisors and elephants
    LeftPressure,   ///< how hard it presses on the enemy palace from the left
    RightPressure,  ///< and from the right
    LeftCover,      ///< how much enemy pressure it cancels on the left
    RightCover,     ///< and on the right
};

[[nodiscard]] constexpr std::size_t lane_of(Colour colour, Lane lane) {
    return (index_of(colour) * kLanesPerSide) + static_cast<std::size_t>(lane);
}

extern const Weights kWeights;

/// In points for `side_to_move`.
[[nodiscard]] int score(const Sums& sums, Colour side_to_move);

}  // namespace chuhe::psqt
