#include "tools/cli/commands/match_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "engine/records/pgn/writer.h"
#include "tools/cli/board_drawing.h"
#include "tools/cli/console.h"
#include "tools/cli/file_kinds.h"
#include "tools/cli/json_output.h"
#include "tools/cli/search_flags.h"
#include "tools/match/summary.h"
#include "tools/os/environment.h"
#include "tools/os/interrupt.h"
#include "tools/os/terminal.h"

namespace chuhe::cli {
namespace match_json {
namespace {

using match::Standings;

constexpr std::string_view kOpening = R"({"games":[)";

std::string text_of(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json or_null(std::optional<double> value) {
    return value ? Json(*value) : Json(nullptr);
}

void add_tally(Json& object, const match::Scoreline& tally) {
    const match::EloEstimate elo = match::estimate_elo(tally.pairs);
    object["wins"] = tally.wins;
    object["draws"] = tally.draws;
    object["losses"] = tally.losses;
    object["pentanomial"] = tally.pairs;
    object["elo"] = or_null(elo.elo);
    object["elo_error"] = or_null(elo.error);
    object["elo_range"] = Json::array({or_null(elo.lowest), or_null(elo.highest)});
    object["nelo"] = or_null(elo.normalized);
    object["nelo_error"] = or_null(elo.normalized_error);
    object["los"] = or_null(elo.superiority);
}

Json sprt_object(const match::Sprt& sprt, const match::Pentanomial& pairs) {
    constexpr std::array kDecisions{"undecided", "H0", "H1"};
    return {{"elo0", sprt.elo0},
            {"elo1", sprt.elo1},
            {"alpha", sprt.alpha},
            {"beta", sprt.beta},
            {"model", name_of(sprt.model)},
            {"llr", sprt.llr(pairs)},
            {"lower", sprt.lower_bound()},
            {"upper", sprt.upper_bound()},
            {"decision", kDecisions.at(static_cast<std::size_t>(sprt.decide(pairs)))}};
}

/// Everything in the document but the games.
Json summary(const Standings& standings, bool complete) {
    const match::Schedule& schedule = standings.schedule();
    const std::vector<std::string>& names = schedule.names();
    const match::Scoreline first = standings.total(0);
    Json object{{"complete", complete}};
    if (schedule.format() == match::Format::SelfPlay) {
        object["red_wins"] = first.wins;
        object["draws"] = first.draws;
        object["black_wins"] = first.losses;
        return object;
    }
    add_tally(object, first);
    object["sprt"] = schedule.sprt() ? sprt_object(*schedule.sprt(), first.pairs) : Json(nullptr);
    for (std::size_t seat = 0; seat < names.size(); ++seat) {
        Json& engine = object["engines"].emplace_back(Json{{"name", names[seat]}});
        add_tally(engine, standings.total(seat));
        engine["losses_by_reason"] = standings.losses_by_reason(seat);
    }
    for (const auto& [seat, opponent] : schedule.pairings()) {
        Json& pairing = object["pairings"].emplace_back(
            Json{{"engine", names[seat]}, {"opponent", names[opponent]}});
        add_tally(pairing, standings.between(seat, opponent));
    }
    return object;
}

}  // namespace
}  // namespace match_json

void GameOutputFlags::declare(Command& command) {
    const auto read_pgn = [this](const std::string& text) {
        require_fitting_name(pgn.emplace(utf8_path(text)), ".pgn");
    };
    command.value("--pgn", "FILE", read_pgn, "Write each game to this file as it ends");
    style.declare(command);
    command.flag("--json", json, "Print one JSON document");
}

MatchReport::MatchReport(const match::Schedule& schedule, std::uint64_t games,
                         GameOutputFlags flags, jobs::RunFiles& run, jobs::WorkFolder* folder)
    : schedule_{schedule},
      games_{games},
      flags_{std::move(flags)},
      on_interrupt_{os::interrupt_token(), [this] { stop_.request_stop(); }},
      shows_live_board_{schedule.format() == match::Format::SelfPlay && !flags_.json &&
                        os::is_terminal(os::Stream::Output) &&
                        os::environment_value("TERM") != "dumb"} {
    using Mode = jobs::OutputFile::Mode;
    if (folder != nullptr) {
        const std::filesystem::path path = folder->path() / kFolderPgn;
        journal_ = &folder->journal();
        games_to_restore_ = journal_->size();
        folder_pgn_.emplace(path, Mode::Copy, run);
        if (flags_.pgn && jobs::is_same_place(path, *flags_.pgn)) {
            return;
        }
    }
    if (flags_.pgn) {
        pgn_.emplace(*flags_.pgn, folder != nullptr ? Mode::Copy : Mode::Growing, run);
    }
}

void MatchReport::write_pgn(const match::PlayedGame& played) {
    if (!pgn_ && !folder_pgn_) {
        return;
    }
    const std::string text = to_pgn(played.record(schedule_), flags_.style.notation());
    if (folder_pgn_) {
        folder_pgn_->write(text);
        if (journal_->contains(played.fixture.number) && --games_to_restore_ == 0) {
            folder_pgn_->commit();
        }
    }
    if (pgn_) {
        pgn_->write(text);
    }
}

void MatchReport::start() {
    progress_.update(0, fmt::format("0/{} games", games_));
}

void MatchReport::show_move(const match::PlayedGame& played) {
    if (!shows_live_board_) {
        return;
    }
    const Game& game = played.game;
    std::string text = fmt::format("Game {}", played.fixture.number + 1);
    if (!played.thoughts.empty()) {
        Game before = game;
        before.undo();
        const clients::Thought& thought = played.thoughts.back();
        text += fmt::format(", move {}: {} {} ({}, depth {})", before.counters().move_number,
                            name_of(before.position().side_to_move()),
                            flags_.style.text(before.position(), game.moves().back()),
                            describe(thought.score.value_or(Score{})), thought.depth);
    }
    text += '\n' + draw_board(game.position(), game.moves().empty() ? Move{} : game.moves().back());
    progress_.clear();
    erase_live_board();
    show(text);
    flush_output();
    live_lines_ = static_cast<std::size_t>(std::ranges::count(text, '\n'));
}

void MatchReport::erase_live_board() {
    if (live_lines_ > 0) {
        show(fmt::format("\r\x1b[{}A\x1b[J", std::exchange(live_lines_, 0)));
    }
}

void MatchReport::add(const match::PlayedGame& played, const match::Standings& standings) {
    write_pgn(played);
    progress_.clear();
    erase_live_board();
    const std::array<std::size_t, 2>& seats = played.fixture.seats;
    if (flags_.json) {
        print_json_game(played, standings.games() == 1);
    } else if (schedule_.format() == match::Format::SelfPlay) {
        print_whole_game(played);
    } else {
        show(fmt::format("Game {}: {} - {}  {}  {}\n", played.fixture.number + 1,
                         schedule_.names()[seats[0]], schedule_.names()[seats[1]],
                         pgn_text(played.outcome.result), played.outcome.explanation));
    }
    if (!flush_output()) {
        stop_.request_stop();
    }
    // A bar would land in the middle of a JSON document that goes to the same terminal.
    if (os::is_terminal(os::Stream::Error) &&
        !(flags_.json && os::is_terminal(os::Stream::Output))) {
        progress_.update(
            static_cast<double>(standings.games()) / static_cast<double>(games_),
            fmt::format("{}/{} games: {}", standings.games(), games_, progress_text(standings)));
    }
}

void MatchReport::print_whole_game(const match::PlayedGame& played) const {
    constexpr int kMovesPerLine = 4;
    const Game& game = played.game;
    std::vector<std::string> moves = flags_.style.texts(game.start_position(), game.moves());
    if (game.start_position().side_to_move() == Colour::Black) {
        moves.insert(moves.begin(), "....");
    }
    std::string text = fmt::format("Game {}", played.fixture.number + 1);
    if (game.start_position() != Position::start()) {
        text += ", from " + game.start_fen();
    }
    for (std::size_t ply = 0; ply < moves.size(); ++ply) {
        if (const int turn = static_cast<int>(ply / 2); ply % 2 == 0) {
            text += fmt::format("{}{:3}.", turn % kMovesPerLine == 0 ? "\n" : " ",
                                game.start_counters().move_number + turn);
        }
        text += ' ' + moves[ply];
    }
    show(fmt::format(
        "{}\n\n{}\n{}  {}\n\n", text,
        draw_board(game.position(), game.moves().empty() ? Move{} : game.moves().back()),
        pgn_text(played.outcome.result), played.outcome.explanation));
}

void MatchReport::print_json_game(const match::PlayedGame& played, bool is_first) const {
    const Game& game = played.game;
    const Json object{{"number", played.fixture.number + 1},
                      {"round", played.fixture.round + 1},
                      {"red", schedule_.names()[played.fixture.seats[0]]},
                      {"black", schedule_.names()[played.fixture.seats[1]]},
                      {"start_fen", game.start_fen()},
                      {"moves", move_texts(game.start_position(), game.moves(), Notation::Iccs)},
                      {"opening_plies", played.opening_plies()},
                      {"result", name_of(played.outcome.result)},
                      {"reason", played.outcome.reason},
                      {"explanation", played.outcome.explanation}};
    show(fmt::format("{}\n{}", is_first ? match_json::kOpening : ",", match_json::text_of(object)));
}

bool MatchReport::finish(const match::Standings& standings) {
    const bool complete = standings.games() == games_ || !stop_.stop_requested();
    if (complete && pgn_) {
        pgn_->commit();
    }
    if (complete && folder_pgn_) {
        folder_pgn_->commit();
    }
    progress_.clear();
    erase_live_board();
    if (flags_.json) {
        // The summary's keys go on in the object that the games have opened.
        show(fmt::format("{}\n],{}\n", standings.games() == 0 ? match_json::kOpening : "",
                         match_json::text_of(match_json::summary(standings, complete)).substr(1)));
    } else {
        const bool needs_gap = schedule_.format() != match::Format::SelfPlay;
        show(fmt::format("{}{}", needs_gap ? "\n" : "", summary_text(standings)));
    }
    flush_output();
    if (!complete) {
        print_warning(fmt::format("stopped after {} of {} games", standings.games(), games_));
    }
    return complete;
}

}  // namespace chuhe::cli
