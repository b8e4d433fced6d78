#pragma once

#include <cstdint>
#include <stop_token>

#include "engine/engine.h"
#include "tools/train/training_game.h"

namespace chuhe::train {

/// Plays one game from a varied opening, finishing the iteration that passes `nodes` at each move.
/// The same engine settings, nodes and seed give the same game. After a stop request it has
/// no result.
[[nodiscard]] TrainingGame play_training_game(Engine& engine, std::uint64_t nodes,
                                              std::uint64_t seed,
                                              const std::stop_token& stop_token);

}  // namespace chuhe::train
