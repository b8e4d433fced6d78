#include "tools/match/table.h"

#include <fmt/chrono.h>

#include <algorithm>
#include <condition_variable>
#include <ctime>
#include <mutex>
#include <utility>

#include "support/text.h"

namespace chuhe::match {
namespace {

Move require_legal_move(const Position& position, const clients::Reply& reply) {
    if (!reply.move) {
        throw clients::EngineFault{
            clients::Fault::IllegalMove,
            fmt::format("answered {}, which is no move", in_quotes(reply.text))};
    }
    if (!is_legal(position, *reply.move)) {
        throw clients::EngineFault{clients::Fault::IllegalMove,
                                   fmt::format("played {}, but {}", reply.move->text(),
                                               why_illegal(position, *reply.move))};
    }
    return *reply.move;
}

}  // namespace

jobs::Job Match::job() const {
    jobs::Job job = schedule.job();
    for (std::size_t seat = 0; seat < seats.size(); ++seat) {
        job.settings[fmt::format("engine {}", seat + 1)] = seats[seat].text();
    }
    job.settings["openings"] = openings.text();
    job.settings["adjudication"] = adjudication.text();
    if (tuner != nullptr) {
        job.settings.merge(tuner->settings());
    }
    return job;
}

Table::Table(const Match& match, std::stop_token stop, TrafficLog* log, int number)
    : match_{match},
      stop_{std::move(stop)},
      log_{log},
      label_{fmt::format("[{}]", number)},
      players_(match.seats.size()) {}

PlayedGame Table::play(const Fixture& fixture, const GameSetup& setup,
                       const MoveCallback& on_move) {
    const Seat& red = match_.seats[fixture.seats[0]];
    const Seat& black = match_.seats[fixture.seats[1]];
    note(fmt::format("game {}: {} against {}", fixture.number + 1, red.name, black.name));
    // In a large tournament, idle engines would only hold memory.
    for (std::size_t seat = 0; seat < players_.size(); ++seat) {
        if (match_.seats[seat].restart || std::ranges::count(fixture.seats, seat) == 0 ||
            (players_[seat] && !players_[seat]->can_play_again())) {
            players_[seat].reset();
        }
    }
    PlayedGame played{.fixture = fixture,
                      .date = fmt::format("{:%Y.%m.%d}", fmt::gmtime(std::time(nullptr))),
                      .limits = {red.pace.text(), black.pace.text()},
                      .game = setup.opening ? *setup.opening : opening(fixture.round)};
    Colour acting = Colour::Red;
    try {
        for (const Colour colour : kColours) {
            acting = colour;
            make_ready(fixture.seats[index_of(colour)], setup.options[index_of(colour)]);
        }
        played.outcome = referee(played, acting, on_move);
    } catch (const clients::EngineFault& fault) {
        excuse_if_stopping(fault.fault());
        players_[fixture.seats[index_of(acting)]].reset();
        played.outcome = {win_for(opposite(acting)), std::string{name_of(fault.fault())},
                          fmt::format("{} loses: it {}.", name_of(acting), fault.what())};
    }
    note(fmt::format("game {}: {}", fixture.number + 1, played.outcome.explanation));
    for (const std::size_t seat : fixture.seats) {
        tell_result(seat, played.outcome);
    }
    return played;
}

void Table::excuse_if_stopping(clients::Fault fault) const {
    // A scheduler signals the engines along with us, and may reach them first.
    const Milliseconds grace{fault == clients::Fault::Crash ? 500 : 20};
    std::mutex mutex;
    std::unique_lock lock{mutex};
    std::condition_variable_any{}.wait_for(lock, stop_, grace, [] { return false; });
    if (stop_.stop_requested()) {
        throw clients::Interrupted{};
    }
}

void Table::tell_result(std::size_t seat, const Outcome& outcome) {
    try {
        if (players_[seat]) {
            players_[seat]->end_game(outcome.result, outcome.reason);
        }
    } catch (const clients::EngineFault&) {
        players_[seat].reset();
    } catch (const clients::Interrupted&) {
        players_[seat].reset();  // The game is finished, and still counts.
    }
}

Outcome Table::referee(PlayedGame& played, Colour& acting, const MoveCallback& on_move) {
    const std::array<std::size_t, 2>& seats = played.fixture.seats;
    const auto clock_for = [this](std::size_t seat) {
        return Clock{match_.seats[seat].pace, match_.seats[seat].time_margin};
    };
    std::array clocks{clock_for(seats[0]), clock_for(seats[1])};
    Game& game = played.game;
    Adjudicator adjudicator{match_.adjudication};
    for (;;) {
        if (on_move) {
            on_move(played);
        }
        acting = game.position().side_to_move();
        const std::size_t us = index_of(acting);
        const clients::Reply reply =
            players_[seats[us]]->think(game, clocks[us].request(clocks[us ^ 1]));
        clocks[us].charge(reply.thought.time);
        if (reply.resigns) {
            return {win_for(opposite(acting)), "resignation",
                    fmt::format("{} resigns.", name_of(acting))};
        }
        game.play(require_legal_move(game.position(), reply));
        played.thoughts.push_back(reply.thought);
        if (Outcome outcome = adjudicator.after_move(game, reply.thought.score);
            outcome.result != Result::Ongoing) {
            return outcome;
        }
    }
}

void Table::make_ready(std::size_t seat, const clients::OptionValues& options) {
    std::unique_ptr<clients::Player>& player = players_[seat];
    const auto begin_game = [&] {
        if (!options.empty()) {
            player->set_options(options);
        }
        player->new_game();
    };
    if (player) {
        try {
            begin_game();
            return;
        } catch (const clients::EngineFault& fault) {
            // What it did after its last game was over does not cost it the next.
            note(fmt::format("{} {}", match_.seats[seat].name, fault.what()));
            player.reset();
        }
    }
    player = match_.seats[seat].start(watch(stop_, log_, label_ + ' ' + match_.seats[seat].name));
    begin_game();
}

const Game& Table::opening(std::uint64_t round) {
    if (opening_round_ != round) {
        opening_ = match_.openings.for_round(round, opening_maker_);
        opening_round_ = round;
    }
    return opening_;
}

void Table::note(const std::string& text) const {
    if (log_ != nullptr) {
        log_->write(label_, '#', text);
    }
}

}  // namespace chuhe::match
