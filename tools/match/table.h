#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tools/match/openings.h"
#include "tools/match/played_game.h"
#include "tools/match/seat.h"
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

    /// Fills in the schedule's identities, which takes reading the engines' files.
    void identify_engines();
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
    /// `match` must outlive the table.
    Table(const Match& match, clients::Watcher watcher)
        : match_{match}, watcher_{std::move(watcher)}, players_(match.seats.size()) {}

    /// Throws Interrupted on a stop request, and InputError if an engine's program has changed, or
    /// refuses an option.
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
    [[nodiscard]] Report think(std::size_t seat, const Game& game, const Clock& own,
                               const Clock& opponent);
    void note(const std::string& text) const { watcher_.report(clients::Traffic::Note, text); }

    const Match& match_;
    clients::Watcher watcher_;
    /// By seat; null where none is running.
    std::vector<std::unique_ptr<Analyst>> players_;
    OpeningMaker opening_maker_;
    std::optional<std::uint64_t> opening_round_;
    Game opening_;
};

}  // namespace chuhe::match
