#include "tools/cli/commands/match_flags.h"

#include <fmt/format.h>

#include <limits>
#include <utility>

#include "support/text.h"
#include "tools/cli/commands/results_view.h"
#include "tools/cli/console.h"
#include "tools/match/rule_words.h"
#include "tools/match/runner.h"
#include "tools/os/interrupt.h"

namespace chuhe::cli {

void EncounterFlags::declare(Command& command, const std::string& games_help) {
    command.text("--each", "SETTINGS", each_, "Settings for every --engine");
    constexpr std::uint64_t kMost = match::Schedule::kMostGames;
    const Option games = command.number("--games", games_, std::uint64_t{1}, kMost, games_help);
    command
        .number("--rounds", rounds_, std::uint64_t{1}, kMost / 2,
                "The same in openings, each of which is played twice")
        .excludes(games);
}

match::Seat EncounterFlags::seat(const std::string& engine) const {
    match::Seat seat;
    const auto read = [&seat](const std::string& text, const std::string& flag) {
        try {
            seat.read(text);
        } catch (const InputError& error) {
            throw InputError{flag + ": " + error.what()};
        }
    };
    read(each_, "--each");
    read(engine, "--engine " + in_quotes(engine));
    return seat;
}

void MatchFlags::declare(Command& command) {
    command.value(
        "--tc", "[MOVES/]SECONDS[+INC]",
        [this](const std::string& text) { control_ = match::TimeControl::parse(text); },
        "Play on a clock, such as 2+0.02 (default: 100 ms a move)");
    limits_.declare(command);
    declare_openings(command);
    declare_adjudication(command);
    declare_running(command);
    output_.declare(command);
}

void MatchFlags::declare_openings(Command& command) {
    command.number("--seed", seed_, std::uint64_t{0}, std::numeric_limits<std::uint64_t>::max(),
                   "Picks the openings (default: 1)");
    command.value(
        "--openings", "FILE",
        [this](const std::string& text) { opening_file_ = match::OpeningFile::parse(text); },
        "FENs, move lists or games; or \"file=FILE order=random plies=12 start=1\"");
    position_.declare(command);
    command.number("--random-plies", random_plies_, 0, 100,
                   fmt::format("Random, balanced plies to open with (default: {}, or 0 after a "
                               "given position)",
                               match::Openings::kUsualRandomPlies));
}

void MatchFlags::declare_adjudication(Command& command) {
    command.value(
        "--resign", "SETTINGS",
        [this](const std::string& text) { adjudication_.resign = match::read_resign_rule(text); },
        "Adjudicate lost games: \"movecount=3 score=600 twosided=false\"");
    command.value(
        "--draw", "SETTINGS",
        [this](const std::string& text) { adjudication_.draw = match::read_draw_rule(text); },
        "Adjudicate level games: \"movenumber=40 movecount=8 score=10\"");
    command.number("--maxmoves", adjudication_.max_moves, 1, Adjudication::kMostMoves,
                   "Draw a game after this many moves by each engine");
}

void MatchFlags::declare_running(Command& command) {
    command.number("--concurrency", concurrency_, 1, kMaxThreads,
                   "Games to play at once (default: 1)");
    const Option out =
        command.text("--out", "DIR", out_, "Keep each finished game in this folder at once");
    command
        .flag("--resume", resume_, "Go on with the games in --out, or extend them to more --games")
        .needs(out);
    command.value(
        "--shard", "K/N|auto",
        [this](const std::string& text) { shard_ = jobs::Shard::parse(text); },
        "Play the Kth of N shares, or the one that MPI or Slurm names");
    command.text("--log", "FILE", log_, "Record all traffic with the engines");
    command.number(
        "--rating-interval", rating_interval_, std::uint64_t{0}, match::Schedule::kMostGames,
        "Without a terminal, tell the score after this many games (default: 10; 0: never)");
}

match::Pace MatchFlags::pace() const {
    if (control_ && limits_.move_time) {
        throw InputError{"give --tc or --movetime, not both"};
    }
    const Limits limits = limits_.limits(Milliseconds{100});
    return {.control = control_,
            .move_time = control_ ? std::nullopt : limits.move_time,
            .nodes = limits.nodes,
            .depth = limits.depth};
}

match::Openings MatchFlags::openings() const {
    const Game start = position_.game();
    const bool is_usual_start = start.moves().empty() && start.position() == Position::start();
    if (!opening_file_) {
        const int usual = is_usual_start ? match::Openings::kUsualRandomPlies : 0;
        return {start, random_plies_.value_or(usual), seed_};
    }
    if (!is_usual_start) {
        throw InputError{"give --openings or one position, not both"};
    }
    return {*opening_file_, start.rules(), random_plies_.value_or(0), seed_};
}

jobs::RunFiles MatchFlags::files_read(const std::vector<match::Seat>& seats) const {
    jobs::RunFiles files{print_warning};
    if (opening_file_) {
        files.add_input(opening_file_->path);
    }
    if (const std::optional<std::string>& game = position_.file()) {
        files.add_input(utf8_path(*game));
    }
    if (out_) {
        jobs::add_as_input(shard_.folder(*out_), files);
    }
    for (const match::Seat& seat : seats) {
        if (!seat.is_built_in()) {
            files.add_program(seat.engine.launch);
        }
        // Of an engine's options, only this one is known to name a file that it reads.
        for (const auto& [name, value] : seat.engine.options) {
            if (equals_ignoring_case(name, "EvalFile")) {
                files.add_input(utf8_path(seat.engine.launch.directory) / utf8_path(value));
            }
        }
    }
    return files;
}

Exit MatchFlags::play(MatchPlan plan) const {
    ResultsView view{output_, plan.format};
    jobs::RunFiles files = files_read(plan.seats);
    return play(std::move(plan), view, files);
}

Exit MatchFlags::play(MatchPlan plan, MatchView& view, jobs::RunFiles& files) const {
    std::vector<match::Seat>& seats = plan.seats;
    const match::Pace usual_pace = pace();
    for (match::Seat& seat : seats) {
        seat.pace = seat.pace.has_limit() ? seat.pace : usual_pace;
    }
    if (output_.pgn) {
        // Asked early, so that a refusal leaves neither a log nor a folder behind.
        files.require_no_input(shard_.file(*output_.pgn));
    }
    match::Openings openings = this->openings();
    std::optional<jobs::OutputFile> log_file;
    std::optional<match::TrafficLog> log;
    if (log_) {
        log.emplace(log_file.emplace(shard_.file(*log_), files));
        if (resume_) {
            log_file->continue_older();
        }
    }
    match::TrafficLog* const log_or_null = log ? &*log : nullptr;

    for (const std::string& warning : prepare_seats(seats, log_or_null, os::interrupt_token())) {
        print_warning("warning: " + warning);
    }
    std::vector<std::string> names;
    names.reserve(seats.size());
    for (const match::Seat& seat : seats) {
        names.push_back(plan.format == match::Format::SelfPlay ? seats[0].name : seat.name);
    }
    match::Match match{.schedule = {std::move(names), plan.format, plan.games, plan.sprt},
                       .seats = std::move(seats),
                       .openings = std::move(openings),
                       .adjudication = adjudication_,
                       .tuner = plan.tuner};
    settle(match);
    const std::optional<Exit> status = run(match, view, files, log_or_null);
    if (status && log_file) {
        log_file->commit();
    }
    return status.value_or(Exit::CheckFailed);
}

void MatchFlags::settle(match::Match& match) const {
    const std::optional<jobs::StoredWork> earlier =
        resume_ ? jobs::work_in(shard_.folder(*out_)) : std::nullopt;
    if (earlier) {
        match.schedule.continue_from(earlier->job);
    }
    // A folder of version 1 was begun with all the lines of its book.
    if (const std::size_t doubles =
            earlier && earlier->job.version == 1 ? 0 : match.openings.drop_doubles();
        doubles > 0) {
        print_warning(fmt::format(
            "warning: openings dropped because they lead to the position of another: {}", doubles));
    }
    if (const auto period = match.openings.period(); period && *period < match.schedule.rounds()) {
        print_warning(fmt::format(
            "warning: the openings run out after round {} and are played again; --random-plies "
            "would vary them",
            *period));
    }
}

std::optional<Exit> MatchFlags::run(const match::Match& match, MatchView& view,
                                    jobs::RunFiles& files, match::TrafficLog* log) const {
    std::optional<jobs::WorkFolder> folder;
    if (out_) {
        folder.emplace(*out_, match.job(), shard_, resume_,
                       std::initializer_list<std::string_view>{MatchReport::kFolderPgn});
    }
    GameOutputFlags output = output_;
    if (output.pgn) {
        output.pgn = shard_.file(*output.pgn);
    }
    const std::uint64_t games = match.schedule.size(shard_);
    MatchReport report{view, games, output, files, folder ? &*folder : nullptr};

    match::RunOptions options{.concurrency = concurrency_,
                              .shard = shard_,
                              .journal = folder ? &folder->journal() : nullptr,
                              .log = log,
                              .stop = report.stop_token()};
    options.on_game = [&report](const auto& played, const auto& now) { report.add(played, now); };
    if (concurrency_ == 1 && view.follows_moves()) {
        options.on_move = [&report](const match::PlayedGame& played) { report.show_move(played); };
    }
    report.start(rating_interval_);
    const auto point_to_folder = [&folder] {
        if (folder) {
            print_warning(folder->resume_advice());
        }
    };
    try {
        const match::Standings standings = match::run(match, options);
        if (report.finish(standings)) {
            return output_.verdict_on(standings, shard_.count == 1);
        }
        point_to_folder();
        return std::nullopt;
    } catch (const InputError&) {
        point_to_folder();
        throw;
    }
}

}  // namespace chuhe::cli
