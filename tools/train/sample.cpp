#include "tools/train/sample.h"

#include <cmath>

#include "bitboard/movegen.h"
#include "eval/network.h"
#include "support/error.h"

namespace chuhe::train {

Sample::Sample(const Position& position, float expected_score)
    : bucket{static_cast<std::uint8_t>(Network::bucket_of(position))}, target{expected_score} {
    const bool red = position.side_to_move() == Colour::Red;
    position.occupied().for_each([&](Square square) {
        const Placement placement{position.at(square), square};
        placements[count++] = red ? placement : placement.flipped();
    });
}

void append_samples(const TrainingGame& game, float lambda, std::vector<Sample>& samples) {
    // For Red, and backwards from the result.
    std::vector<float> targets(game.moves.size());
    float later =
        game.result == Result::Draw ? 0.5F : static_cast<float>(game.result == Result::RedWins);
    for (std::size_t ply = targets.size(); ply-- > 0;) {
        if (const std::optional<int> score = game.moves[ply].score) {
            const auto for_red = static_cast<float>(ply % 2 == 0 ? *score : -*score);
            later = std::lerp(sigmoid(for_red / kPointsPerLogit), later, lambda);
        }
        targets[ply] = ply % 2 == 0 ? later : 1 - later;
    }

    Position position = Position::start();
    for (std::size_t ply = 0; ply < targets.size(); ++ply) {
        const TrainingMove& entry = game.moves[ply];
        if (entry.score) {
            samples.emplace_back(position, targets[ply]);
        }
        if (!is_legal(position, entry.move)) {
            throw InputError{"a game holds an illegal move"};
        }
        position.make(entry.move);
    }
}

}  // namespace chuhe::train
