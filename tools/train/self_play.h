#pragma once

#include <cstdint>
#include <stop_token>

#include "engine/engine.h"
#include "tools/train/training_game.h"

namespace chuhe::train {

/// A game soon trades down, and most of it is an ending. But the middlegame has far more to learn.
enum class Length : std::uint8_t { Whole, Middlegame };

/// Plays one game from a varied opening, finishing the iteration that passes `nodes` at each move.
/// The same engine settings, nodes and seed give the same game. It has no result if it is cut off
/// after the middlegame, or stopped.
[[nodiscard]] TrainingGame play_training_game(Engine& engine, std::uint64_t nodes,
                                              std::uint64_t seed, Length length,
                                              const std::stop_token& stop_token);

}  // namespace chuhe::train
