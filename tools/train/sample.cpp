#include "tools/train/sample.h"

#include <cmath>

#include "bitboard/error.h"
#include "bitboard/movegen.h"
#include "eval/network.h"

namespace chuhe::train {

Sample::Sample(const Position& position, float expected_score)
    : stage{static_cast<std::uint8_t>(Network::stage_of(position))}, target{expected_score} {
    const bool red = position.side_to_move() == Colour::Red;
    position.occupied().for_each([&](Square square) {
        const Placement placement{position.at(square), square};
        placements[count++] = red ? placement : placement.flipped();
    });
}

float expected_score(float output) {
    return 1 / (1 + std::exp(-output));
}

void append_samples(const TrainingGame& game, float result_share, std::vector<Sample>& samples) {
    Position position = Position::start();
    for (const TrainingMove& entry : game.moves) {
        if (entry.score) {
            const float won = game.result == win_for(position.side_to_move()) ? 1 : 0;
            const float result = game.result == Result::Draw ? 0.5F : won;
            const float searched =
                expected_score(static_cast<float>(*entry.score) / Network::kPointsPerOutput);
            samples.emplace_back(position, searched + (result_share * (result - searched)));
        }
        if (!is_legal(position, entry.move)) {
            throw InputError{"a game holds an illegal move"};
        }
        position.make(entry.move);
    }
}

}  // namespace chuhe::train
