#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "tools/match/openings.h"
#include "tools/match/played_game.h"
#include "tools/match/seat.h"
#include "tools/match/traffic_log.h"
#include "tools/match/tuner.h"

namespace chuhe::match {

/// Everything that decides the games of a match.
struct Match {
    Schedule schedule;
    /// Prepared, and in the order of the schedule's names.
    std::vector<Seat> seats;
    Openings openings;
    Adjudication adjudication{};
    /// If there is one, it sets the engines' options for each pair, and learns from the results.
    Tuner* tuner = nullptr;

    /// For a work folder.
    [[nodiscard]] jobs::Job job() const;
};

/// What one game has that the match does not settle.
struct GameSetup {
    /// In place of the round's own.
    std::optional<Game> opening{};
    /// By colour, on top of the seats' own.
    std::array<clients::OptionValues, 2> options{};
};

/// Called with a game in progress: after its opening, and after each move.
using MoveCallback = std::function<void(const PlayedGame&)>;

/// Where games are played, one after another: the game loop and the referee. It keeps engines
/// running from one game to the next, and replaces any that misbehaves.
class Table {
public:
    /// `match` and `log`, which may be null, must outlive the table.
    Table(const Match& match, std::stop_token stop, TrafficLog* log = nullptr, int number = 1);

    /// Throws Interrupted on a stop request, and InputError if an engine's program has gone.
    [[nodiscard]] PlayedGame play(const Fixture& fixture, const GameSetup& setup = {},
                                  const MoveCallback& on_move = {});

private:
    [[nodiscard]] const Game& opening(std::uint64_t round);
    void make_ready(std::size_t seat, const clients::OptionValues& options);
    void tell_result(std::size_t seat, const Outcome& outcome);
    /// Throws Interrupted if the run is being stopped, so that the fault is not the engine's.
    void excuse_if_stopping(clients::Fault fault) const;
    /// `acting` is kept at the side that an EngineFault would be the fault of.
    [[nodiscard]] Outcome referee(PlayedGame& played, Colour& acting, const MoveCallback& on_move);
    void note(const std::string& text) const;

    const Match& match_;
    std::stop_token stop_;
    TrafficLog* log_;
    std::string label_;
    /// By seat; null where none is running.
    std::vector<std::unique_ptr<clients::Player>> players_;
    OpeningMaker opening_maker_;
    std::optional<std::uint64_t> opening_round_;
    Game opening_;
};

}  // namespace chuhe::match
