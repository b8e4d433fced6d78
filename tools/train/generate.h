#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>

#include "tools/jobs/shard.h"

namespace chuhe::train {

/// Games are played, stored and shuffled in batches of this many, with their branches.
inline constexpr std::uint64_t kGamesPerBatch = 16;

struct GenerateSettings {
    std::filesystem::path out{};
    std::uint64_t games = 10'000;
    std::uint64_t nodes = 1000;
    /// About one ply in this many gets a search, since neighbouring plies share their errors. The
    /// plies between follow that search's best line, which costs nothing.
    std::uint64_t label_every = 1;
    /// A file of games to take openings from.
    std::optional<std::filesystem::path> openings{};
    /// The percentage of the games that begin in an ending.
    int endings = 0;
    /// How many positions beside each game get a search of their own. The network is mostly asked
    /// about such positions, and unlike a game's plies they do not share their errors.
    int branches = 0;
    std::uint64_t seed = 1;
    /// The percentage of the games that are cut off after the middlegame.
    int cut_off = 0;
    /// A value of the engine's Eval option; empty for its default.
    std::string eval{};
    std::optional<std::filesystem::path> network{};
    jobs::Shard shard{};
    int threads = 1;
};

/// What this run has added to the folder.
struct Generated {
    std::uint64_t games = 0;
    std::uint64_t positions = 0;
    /// The share of the job that the folder now holds.
    double done = 0;
};

/// Plays the games that the folder lacks. Each batch is on disk when it is finished, so a run that
/// is stopped or killed can simply be started again, also with more games.
Generated generate(const GenerateSettings& settings,
                   const std::function<void(const Generated&)>& on_progress,
                   const std::stop_token& stop_token);

}  // namespace chuhe::train
