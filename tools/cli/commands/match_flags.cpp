#include "tools/cli/commands/match_flags.h"

#include <fmt/format.h>

#include <limits>
#include <mutex>
#include <utility>

#include "support/mapped.h"
#include "support/refuse.h"
#include "tools/cli/console.h"
#include "tools/clients/key_values.h"
#include "tools/match/runner.h"
#include "tools/os/interrupt.h"

namespace chuhe::cli {
namespace {

/// Writes the lines of --log, from any thread: the seconds since the start, a label, a mark and the
/// text.
clients::Watcher::Listener log_into(jobs::OutputFile& file) {
    return
        [&file, start = std::chrono::steady_clock::now(), mutex = std::make_shared<std::mutex>()](
            std::string_view label, clients::Traffic mark, std::string_view text) {
            const std::scoped_lock lock{*mutex};
            const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
            file.write(fmt::format("{:11.6f} {} {} {}\n", time.count(), label,
                                   static_cast<char>(mark), printable(text)));
        };
}

}  // namespace

void MatchFlags::declare_encounters(Command& command, const std::string& games_help) {
    command.text("--each", "SETTINGS", each_, "Settings for every --engine");
    constexpr std::uint64_t kMost = match::Schedule::kMostGames;
    const Option games = command.number("--games", games_, 1, kMost, games_help);
    command
        .number("--rounds", rounds_, 1, kMost / 2,
                "The same in openings, each of which is played twice")
        .excludes({games});
}

match::Seat MatchFlags::seat(const std::string& engine) const {
    match::Seat seat;
    naming_errors("--each", [&] { seat.read(each_); });
    naming_errors("--engine " + in_quotes(engine), [&] { seat.read(engine); });
    return seat;
}

void MatchFlags::declare(Command& command) {
    command.parsed("--tc", "[MOVES/]SECONDS[+INC]", control_, match::TimeControl::parse,
                   "Play on a clock, such as 2+0.02 (default: 100 ms a move)");
    limits_.declare(command);

    command.number("--seed", seed_, 0, std::numeric_limits<std::uint64_t>::max(),
                   "Picks the openings (default: 1)");
    command.parsed("--openings", "FILE", opening_file_, match::OpeningFile::parse,
                   "FENs, move lists or games; or \"file=FILE order=random plies=12 start=1\"");
    position_.declare(command);
    command.number("--random-plies", random_plies_, 0, 100,
                   fmt::format("Random, balanced plies to open with (default: {}, or 0 after a "
                               "given position)",
                               match::Openings::kUsualRandomPlies));

    const auto read_resign = [this](const std::string& text) {
        ResignRule& rule = adjudication_.resign.emplace();
        clients::read_key_values(
            text,
            {{"movecount", clients::whole_into(rule.move_count, 1, Adjudication::kMostMoves)},
             {"score", clients::whole_into(rule.score, 1, Score::kLargestEvaluation)},
             {"twosided", [&](const std::string& value) { rule.two_sided = read_switch(value); }}});
    };
    const auto read_draw = [this](const std::string& text) {
        DrawRule& rule = adjudication_.draw.emplace();
        clients::read_key_values(
            text,
            {{"movenumber", clients::whole_into(rule.move_number, 0, Adjudication::kMostMoves)},
             {"movecount", clients::whole_into(rule.move_count, 1, Adjudication::kMostMoves)},
             {"score", clients::whole_into(rule.score, 0, Score::kLargestEvaluation)}});
    };
    command.value("--resign", "SETTINGS", read_resign,
                  "Adjudicate lost games: \"movecount=3 score=600 twosided=false\"");
    command.value("--draw", "SETTINGS", read_draw,
                  "Adjudicate level games: \"movenumber=40 movecount=8 score=10\"");
    command.number("--maxmoves", adjudication_.max_moves, 1, Adjudication::kMostMoves,
                   "Draw a game after this many moves by each engine");

    command.number("--concurrency", concurrency_, 1, kMaxThreads,
                   "Games to play at once (default: 1)");
    const Option out =
        command.text("--out", "DIR", out_, "Keep each finished game in this folder at once");
    const Option resume = command
                              .flag("--resume", resume_,
                                    "Go on with the games in --out, or extend them to more --games")
                              .needs(out);
    command
        .flag("--allow-changed-engine", allows_changed_engine_,
              "Go on although an engine's program or files have changed")
        .needs(resume);
    command.parsed("--shard", "K/N|auto", shard_, jobs::Shard::parse,
                   "Play the Kth of N shares, or the one that MPI or Slurm names");
    command.text("--log", "FILE", log_, "Record all traffic with the engines");
    command.number(
        "--rating-interval", rating_interval_, std::uint64_t{0}, match::Schedule::kMostGames,
        "Without a terminal, tell the score after this many games (default: 10; 0: never)");
    output_.declare(command);
}

match::Pace MatchFlags::pace() const {
    if (control_ && limits_.move_time) {
        refuse("give --tc or --movetime, not both");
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
        refuse("give --openings or one position, not both");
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
        for (const std::filesystem::path& file : seat.files()) {
            files.add_input(file);
        }
    }
    return files;
}

Exit MatchFlags::play(MatchPlan plan) const {
    const auto view = results_view(output_, plan.format);
    jobs::RunFiles files = files_read(plan.seats);
    return play(std::move(plan), *view, files);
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
    clients::Watcher::Listener log;
    if (log_) {
        log = log_into(log_file.emplace(shard_.file(*log_), files));
        if (resume_) {
            log_file->continue_older();
        }
    }
    for (const std::string& warning : prepare_seats(seats, {os::interrupt_token(), log})) {
        warn("{}", warning);
    }
    std::vector names = mapped(seats, [&](const match::Seat& seat) {
        return plan.format == match::Format::SelfPlay ? seats[0].name : seat.name;
    });
    match::Match match{.schedule = {std::move(names), plan.format, plan.games, plan.sprt},
                       .seats = std::move(seats),
                       .openings = std::move(openings),
                       .adjudication = adjudication_,
                       .tuner = plan.tuner};
    if (const std::size_t doubles = match.openings.doubles(); doubles > 0) {
        warn("openings dropped because they lead to the position of another: {}", doubles);
    }
    if (const auto period = match.openings.period(); period && *period < match.schedule.rounds()) {
        warn(
            "the openings run out after round {} and are played again; --random-plies would vary "
            "them",
            *period);
    }
    const std::optional<Exit> status = run(match, view, files, log);
    if (status && log_file) {
        log_file->commit();
    }
    return status.value_or(Exit::CheckFailed);
}

std::optional<Exit> MatchFlags::run(match::Match& match, MatchView& view, jobs::RunFiles& files,
                                    const clients::Watcher::Listener& log) const {
    if (out_ || output_.pgn) {
        match.identify_engines();
    }
    std::optional<jobs::WorkFolder> folder;
    if (out_) {
        const auto earlier = resume_ ? jobs::work_in(shard_.folder(*out_)) : std::nullopt;
        folder.emplace(
            *out_, earlier ? resume(match, *earlier, shard_, allows_changed_engine_) : match.job(),
            shard_, resume_, std::initializer_list<std::string_view>{MatchReport::kFolderPgn});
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
                              .on_traffic = log,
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
