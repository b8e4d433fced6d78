#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "bitboard/position.h"
#include "eval/inputs.h"
#include "tools/train/rows.h"

namespace chuhe::train {

/// A position as the side to move sees it, and the score out of 1 that the network should expect.
struct Sample {
    static constexpr std::size_t kMostRows = InputSet::kMostPieces + InputSet::kMostRelations;

    float target = 0;
    /// What each view adds to a piece's row, for its general's table.
    std::array<std::uint16_t, kViews> tables{};
    OutputBucket bucket{0};
    std::uint8_t piece_count = 0;
    std::uint8_t row_count = 0;
    /// The model's rows for its inputs: the pieces, and then the relations.
    std::array<std::uint16_t, kMostRows> rows{};

    Sample() = default;
    Sample(const Position& position, float expected_score)
        : target{expected_score}, bucket{position} {
        const std::size_t view = view_of(position.side_to_move());
        const auto add = [&](std::size_t first_row, const auto& inputs) {
            for (const Input input : inputs) {
                rows[row_count++] =
                    static_cast<std::uint16_t>(first_row + input.in_view(view).index());
            }
        };
        const Inputs read{position, true};
        const InputChange inputs = read.all();
        for (std::size_t other = 0; other < kViews; ++other) {
            tables[other] =
                static_cast<std::uint16_t>(rows::table(read.generals().table(view ^ other)));
        }
        add(rows::kFirstPiece, inputs.added.pieces);
        piece_count = row_count;
        add(rows::kFirstRelation, inputs.added.relations);
    }
};

}  // namespace chuhe::train
