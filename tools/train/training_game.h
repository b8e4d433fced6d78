// The unit of training data: a game, at four bytes a move.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/game.h"
#include "eval/score.h"

namespace chuhe::train {

struct TrainingMove {
    Move move{};
    /// What the search made of the position before the move, in points for the mover. None for a
    /// position that is not to be learnt from.
    std::optional<int> score;

    bool operator==(const TrainingMove&) const = default;
};

/// The evaluation is only ever trusted in quiet positions, so only those are learnt.
[[nodiscard]] inline bool is_worth_learning(const Game& game, Move best, Score score) {
    return !game.history().in_check() && !game.position().at(best.to()) && !score.is_decisive();
}

struct TrainingGame {
    /// Ongoing for a game that was cut off.
    Result result = Result::Draw;
    std::vector<TrainingMove> moves{};
    Position start = Position::start();

    [[nodiscard]] std::string encode() const;
    /// Throws InputError. The moves are checked for legality when they are replayed.
    [[nodiscard]] static TrainingGame decode(std::string_view bytes);

    /// Makes the moves in `position`, a copy of `start`. Throws InputError for an illegal one.
    std::vector<Change> replay(Position& position) const;
    [[nodiscard]] std::size_t scored_positions() const;
    bool operator==(const TrainingGame&) const = default;
};

}  // namespace chuhe::train
