#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>

#include "engine/game.h"
#include "eval/score.h"
#include "search/limits.h"
#include "support/error.h"

namespace chuhe::clients {

using Microseconds = std::chrono::microseconds;

/// What a player is told when it is to move.
struct Request {
    /// Only the depth, nodes, move time and clock are used.
    Limits limits{};
    std::optional<TimeLeft> opponent_clock{};
    /// The time after which the move is late, margin included. Empty when time is no limit.
    std::optional<Microseconds> allowed{};
};

/// What a player said of its own move, and how long the move really took.
struct Thought {
    std::optional<Score> score{};
    int depth = 0;
    Microseconds time{0};
};

struct Reply {
    /// Not known to be legal. Empty if the player gave none, or one that cannot be read.
    std::optional<Move> move{};
    /// The player's own words for it.
    std::string text{};
    bool resigns = false;
    /// As the player reported them.
    std::uint64_t nodes = 0;
    Thought thought{};
};

/// The ways in which an engine loses a game other than over the board.
enum class Fault : std::uint8_t { IllegalMove, TimeForfeit, Stall, Crash, Flood };

/// An engine misbehaved. The message goes on from the engine's name: "ended with signal 11".
class EngineFault : public InputError {
public:
    EngineFault(Fault fault, const std::string& message) : InputError{message}, fault_{fault} {}
    [[nodiscard]] Fault fault() const { return fault_; }

private:
    Fault fault_;
};

/// A stop was requested, so the work in hand is given up.
class Interrupted : public std::runtime_error {
public:
    Interrupted() : std::runtime_error{"interrupted"} {}
};

/// A running engine, built in or not. Both calls may throw EngineFault or Interrupted, after which
/// the player is of no more use.
class Player {
public:
    Player() = default;
    Player(const Player&) = delete;
    Player& operator=(const Player&) = delete;
    virtual ~Player() = default;

    virtual void new_game() = 0;
    /// Between calls of new_game(), the game only grows.
    [[nodiscard]] virtual Reply think(const Game& game, const Request& request) = 0;
};

}  // namespace chuhe::clients
