#pragma once

#include <functional>
#include <stop_token>

#include "tools/match/standings.h"
#include "tools/match/table.h"

namespace chuhe::match {

/// Called with each finished game and the standings that include it: one call at a time, and in the
/// order of the schedule, whenever and wherever the game was played.
using GameCallback = std::function<void(const PlayedGame&, const Standings&)>;

/// How a match is run. None of it changes the games.
struct RunOptions {
    int concurrency = 1;
    jobs::Shard shard{};
    /// Games that are in it are not played again, and each new one is added as it ends.
    jobs::Journal* journal = nullptr;
    clients::Watcher::Listener on_traffic{};
    /// Gives up the games in progress. Those that are finished are still counted.
    std::stop_token stop{};

    GameCallback on_game{};
    /// Called from every table at once.
    MoveCallback on_move{};
};

/// Plays the shard's games. An SPRT ends the match at the first pair, in the order of the schedule,
/// that decides it. One of several shards sees too few pairs for that, and plays on.
[[nodiscard]] Standings run(const Match& match, const RunOptions& options);

/// Fits the match to the folder that it resumes, and returns the job to keep there. Throws
/// InputError if the games still to play could not be counted with those that it holds.
[[nodiscard]] jobs::Job resume(Match& match, const jobs::StoredWork& earlier,
                               const jobs::Shard& shard, bool allows_changed_engine);

struct Merged {
    Standings standings;
    /// Whether every game that counts is in them.
    bool is_complete = false;
};

/// Counts the games of all shards as one unbroken run would have. If the whole is needed and a game
/// that counts is missing, throws InputError before any call of `on_game`. A stop request ends the
/// count early.
[[nodiscard]] Merged merge(const Schedule& schedule, const jobs::ShardSet& shards,
                           const GameCallback& on_game, const std::stop_token& stop = {});

}  // namespace chuhe::match
