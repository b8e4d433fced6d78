#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "engine/game.h"
#include "eval/score.h"
#include "search/limits.h"
#include "support/error.h"

namespace chuhe::clients {

using Microseconds = std::chrono::microseconds;

/// By name. A button has an empty value.
using OptionValues = std::map<std::string, std::string>;

/// What an engine says of one of its options.
struct ListedOption {
    std::string name;
    bool is_check = false;
    /// For a number, as far as the engine gives them.
    std::optional<long long> start{};
    std::optional<long long> min{};
    std::optional<long long> max{};
};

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

inline constexpr std::array<std::string_view, 5> kFaultNames{"illegal move", "time forfeit",
                                                             "stall", "crash", "output flood"};

[[nodiscard]] constexpr std::string_view name_of(Fault fault) {
    return kFaultNames.at(static_cast<std::size_t>(fault));
}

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

/// A running engine, built in or not. Its calls may throw EngineFault or Interrupted, after which
/// the player is of no more use.
class Player {
public:
    Player() = default;
    Player(const Player&) = delete;
    Player& operator=(const Player&) = delete;
    virtual ~Player() = default;

    /// The option of this name in any letter case.
    [[nodiscard]] virtual std::optional<ListedOption> listed(std::string_view name) const = 0;
    /// Between games.
    virtual void set_options(const OptionValues& options) = 0;

    virtual void new_game() = 0;
    /// Between calls of new_game(), the game only grows.
    [[nodiscard]] virtual Reply think(const Game& game, const Request& request) = 0;
    virtual void end_game(Result /*result*/, std::string_view /*reason*/) {}
    /// False if the next game needs a new process.
    [[nodiscard]] virtual bool can_play_again() const { return true; }
};

}  // namespace chuhe::clients
