#include "tools/match/table.h"

#include <fmt/chrono.h>

#include <algorithm>
#include <condition_variable>
#include <ctime>
#include <mutex>
#include <set>

#include "tools/clients/uci_client.h"

namespace chuhe::match {

void Match::identify_engines() {
    std::set<std::uint64_t> ids;
    for (std::size_t seat = 0; seat < seats.size(); ++seat) {
        const std::string program = seats[seat].program_checksum();
        std::uint64_t id = checksum(program + seats[seat].manner());
        // An engine that plays itself is still two players.
        while (!ids.insert(id).second) {
            ++id;
        }
        schedule.identify(seat,
                          {program, seats[seat].has_given_name ? "" : fmt::format("{:016x}", id)});
    }
}

jobs::Job Match::job() const {
    jobs::Job job = schedule.job();
    for (std::size_t seat = 0; seat < seats.size(); ++seat) {
        job.settings[engine_key(seat)] = seats[seat].text();
    }
    job.settings["openings"] = openings.text();
    job.settings["adjudication"] = adjudication.text();
    if (tuner != nullptr) {
        job.settings.merge(tuner->settings());
    }
    return job;
}

PlayedGame Table::play(const Fixture& fixture, const GameSetup& setup,
                       const MoveCallback& on_move) {
    const Seat& red = match_.seats[fixture.seats[0]];
    const Seat& black = match_.seats[fixture.seats[1]];
    note(fmt::format("game {}: {} against {}", fixture.number + 1, red.name, black.name));
    // In a large tournament, idle engines would only hold memory.
    for (std::size_t seat = 0; seat < players_.size(); ++seat) {
        if (match_.seats[seat].restart || std::ranges::count(fixture.seats, seat) == 0) {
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
    std::condition_variable_any{}.wait_for(lock, watcher_.stop, grace, [] { return false; });
    if (watcher_.stop.stop_requested()) {
        throw clients::Interrupted{};
    }
}

void Table::tell_result(std::size_t seat, const Outcome& outcome) {
    try {
        if (players_[seat] && !players_[seat]->end_game(outcome.result, outcome.reason)) {
            players_[seat].reset();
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
        const Report report = think(seats[us], game, clocks[us], clocks[us ^ 1]);
        clocks[us].charge(report.elapsed);
        if (report.lines.empty()) {
            return {win_for(opposite(acting)), "resignation",
                    fmt::format("{} resigns.", name_of(acting))};
        }
        const auto score =
            report.score() == Analyst::kNoScore ? std::nullopt : std::optional{report.score()};
        game.play(report.best_move());
        played.thoughts.push_back({score, report.depth, report.elapsed});
        if (Outcome outcome = adjudicator.after_move(game, score);
            outcome.result != Result::Ongoing) {
            return outcome;
        }
    }
}

Report Table::think(std::size_t seat, const Game& game, const Clock& own, const Clock& opponent) {
    players_[seat]->set_clocks(opponent.time_left(), own.allowed());
    Report report = players_[seat]->search(game, own.limits(), {}, watcher_.stop);
    if (watcher_.stop.stop_requested()) {
        throw clients::Interrupted{};
    }
    // The built-in engine has no traffic, so the log gets what it would have been in UCI.
    if (watcher_.on_traffic && match_.seats[seat].is_built_in()) {
        using enum clients::Traffic;
        const clients::Watcher log = watcher_.of(match_.seats[seat].name);
        log.report(Sent, "position fen " + game.fen());
        log.report(Sent, clients::uci_go_command(game.position().side_to_move(), own.limits(),
                                                 opponent.time_left()));
        log.report(Received, fmt::format("info depth {} score cp {} nodes {}", report.depth,
                                         report.score().points(), report.nodes));
        log.report(Received, "bestmove " + report.best_move().text());
    }
    return report;
}

void Table::make_ready(std::size_t seat, const clients::OptionValues& options) {
    std::unique_ptr<Analyst>& player = players_[seat];
    const auto begin_game = [&] {
        for (const auto& [name, value] : options) {
            player->set_option(name, value);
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
    player = match_.seats[seat].start(watcher_.of(match_.seats[seat].name));
    begin_game();
}

const Game& Table::opening(std::uint64_t round) {
    if (opening_round_ != round) {
        opening_ = match_.openings.for_round(round, opening_maker_);
        opening_round_ = round;
    }
    return opening_;
}

}  // namespace chuhe::match
