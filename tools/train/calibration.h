#pragma once

#include <array>
#include <cstdint>
#include <map>

#include "eval/wdl.h"
#include "tools/train/training_game.h"

namespace chuhe::train {

/// Fits the chances of a win, a draw and a loss to how games really ended.
class Calibration {
public:
    /// Throws InputError for a game that was cut off.
    void add(const TrainingGame& game);

    /// The model under which the results are likeliest, to the nearest point.
    [[nodiscard]] WdlModel best_model() const;

private:
    [[nodiscard]] double log_likelihood(const WdlModel& model) const;

    /// For each score, how often the mover went on to win, draw and lose.
    std::map<int, std::array<std::uint64_t, 3>> outcomes_;
};

}  // namespace chuhe::train
