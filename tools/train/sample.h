#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "bitboard/position.h"
#include "eval/inputs.h"

namespace chuhe::train {

/// A position as the side to move sees it, and the score out of 1 that the network should expect.
struct Sample {
    static constexpr std::size_t kMostRows = InputSet::kMostPieces + InputSet::kMostRelations;

    float target = 0;
    std::uint8_t bucket = 0;
    std::uint8_t piece_count = 0;
    std::uint8_t row_count = 0;
    /// The model's rows for its inputs: the pieces, and then the relations.
    std::array<std::uint16_t, kMostRows> rows{};

    Sample() = default;
    Sample(const Position& position, float expected_score);
};

}  // namespace chuhe::train
