#pragma once

#include <cstdint>

#include "engine/engine.h"
#include "tools/train/training_game.h"

namespace chuhe::train {

/// Plays one game from a varied opening, finishing the iteration that passes `nodes` at each move.
/// The same engine settings, nodes and seed give the same game.
[[nodiscard]] TrainingGame play_training_game(Engine& engine, std::uint64_t nodes,
                                              std::uint64_t seed);

}  // namespace chuhe::train
