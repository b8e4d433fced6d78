#include "tools/train/sample.h"

#include "tools/train/rows.h"

namespace chuhe::train {

Sample::Sample(const Position& position, float expected_score)
    : target{expected_score}, bucket{static_cast<std::uint8_t>(Network::bucket_of(position))} {
    const std::size_t view = position.side_to_move() == Colour::Red ? 0 : kBlackView;
    const auto add = [&](std::size_t first_row, const auto& inputs) {
        for (const Input input : inputs) {
            rows[row_count++] = static_cast<std::uint16_t>(first_row + input.in_view(view).index());
        }
    };
    const InputChange inputs = Inputs{position, true}.all();
    add(rows::kFirstPiece, inputs.added.pieces);
    piece_count = row_count;
    add(rows::kFirstRelation, inputs.added.relations);
}

}  // namespace chuhe::train
