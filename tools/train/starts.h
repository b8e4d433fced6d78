#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "eval/policy.h"
#include "tools/match/openings.h"
#include "tools/train/training_game.h"

namespace chuhe::train {

/// Where training games begin. Play from the usual start alone would show the network few of the
/// positions that strong players reach.
class Starts {
public:
    /// `games` is any file of games, such as masters'. Throws InputError.
    explicit Starts(const std::optional<std::filesystem::path>& games);

    /// A roughly level position: a few random moves after some point of one of the games, or else
    /// many after the usual start.
    [[nodiscard]] Game opening(OpeningMaker& maker, Random& random) const;
    /// The same with most pieces taken off, but with both sides still armed.
    [[nodiscard]] Game ending(OpeningMaker& maker, Random& random) const;
    /// Names the games, wherever their file lies.
    [[nodiscard]] std::uint64_t checksum() const { return checksum_; }

private:
    std::vector<match::OpeningLine> lines_;
    std::uint64_t checksum_ = 0;
};

/// A position such as a search of `trunk` met but the game did not reach: some point of it, and
/// then a few quiet moves that the policy finds likely. The trunk must have moves.
[[nodiscard]] Game branch_of(const TrainingGame& trunk, PolicyReader& policy, Random& random);

}  // namespace chuhe::train
