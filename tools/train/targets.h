// What the network is taught to expect of a position.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "eval/network.h"
#include "search/tablebase/tablebases.h"
#include "tools/train/sample.h"
#include "tools/train/training_game.h"

namespace chuhe::train {

struct Targets {
    /// The targets are those of TD(λ): `lambda` parts of the next position's target, or at the end
    /// of the result, and the rest the search's score. That sees further than one search, with less
    /// noise than the result alone.
    float lambda = 0;
    /// Where these know a position, their result is its target, and flows back to those before it.
    tablebase::SharedTablebases tablebases{};
    /// If given, its static scores stand in for the games' scores and results. They have no noise,
    /// so a smaller network can be distilled from it.
    std::shared_ptr<const Network> teacher{};

    /// Replays the game and appends its scored positions. Throws InputError for an illegal move.
    void append_game(const TrainingGame& game, std::vector<Sample>& samples) const;
    /// Appends `count` random quiet positions of one of the tables, which the seed picks.
    void append_endgames(std::size_t count, std::uint64_t seed, std::vector<Sample>& samples) const;
};

}  // namespace chuhe::train
