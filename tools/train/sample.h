#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "bitboard/placement.h"
#include "bitboard/position.h"
#include "tools/train/training_game.h"

namespace chuhe::train {

/// A position as the side to move sees it, and the score out of 1 that the network should expect.
struct Sample {
    std::array<Placement, 32> placements{};
    std::uint8_t count = 0;
    std::uint8_t bucket = 0;
    float target = 0;

    Sample() = default;
    Sample(const Position& position, float expected_score);
};

/// Replays the game and appends its scored positions. The targets are those of TD(λ): `lambda`
/// parts of the next position's target, or at the end of the result, and the rest the search's
/// score. That sees further than one search, with less noise than the result alone. Throws
/// InputError for an illegal move.
void append_samples(const TrainingGame& game, float lambda, std::vector<Sample>& samples);

}  // namespace chuhe::train
