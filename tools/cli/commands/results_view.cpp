#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <utility>

#include "engine/notation/notation.h"
#include "records/writer.h"
#include "tools/cli/commands/match_report.h"
#include "tools/cli/console.h"
#include "tools/cli/display.h"
#include "tools/cli/flags.h"
#include "tools/cli/json_output.h"
#include "tools/match/ratings.h"
#include "tools/match/summary.h"
#include "tools/os/environment.h"
#include "tools/os/terminal.h"

namespace chuhe::cli {
namespace {

void add_tally(Json& object, const match::Scoreline& tally) {
    const match::EloEstimate elo = match::estimate_elo(tally.pairs);
    object["wins"] = tally.wins;
    object["draws"] = tally.draws;
    object["losses"] = tally.losses;
    object["pentanomial"] = tally.pairs;
    object["repeated_pairs"] = tally.repeated_pairs;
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

Json game_json(const match::PlayedGame& played, const match::Schedule& schedule) {
    const Game& game = played.game;
    return {{"number", played.fixture.number + 1},
            {"round", played.fixture.round + 1},
            {"red", schedule.names()[played.fixture.seats[0]]},
            {"black", schedule.names()[played.fixture.seats[1]]},
            {"start_fen", game.start_fen()},
            {"moves", move_texts(game.start_position(), game.moves(), Notation::Iccs)},
            {"opening_plies", played.opening_plies()},
            {"result", name_of(played.outcome.result)},
            {"reason", played.outcome.reason},
            {"explanation", played.outcome.explanation}};
}

/// Everything in the document but the games.
Json standings_json(const match::Standings& standings, bool complete) {
    const match::Schedule& schedule = standings.schedule();
    const std::vector<std::string>& names = schedule.names();
    const match::Scoreline first = standings.first();
    Json object{{"complete", complete}, {"changed_engines", schedule.changed_engines()}};
    if (schedule.format() == match::Format::SelfPlay) {
        object["red_wins"] = first.wins;
        object["draws"] = first.draws;
        object["black_wins"] = first.losses;
        return object;
    }
    add_tally(object, first);
    object["forfeits"] = standings.forfeits();
    object["sprt"] = schedule.sprt() ? sprt_object(*schedule.sprt(), first.pairs) : Json(nullptr);
    for (std::size_t seat = 0; seat < names.size(); ++seat) {
        Json& engine = object["engines"].emplace_back(Json{{"name", names[seat]}});
        add_tally(engine, standings.scorecard().total(seat));
        engine["losses_by_reason"] = standings.losses_by_reason(seat);
    }
    for (const match::Rating& rating : fit_ratings(standings.scorecard(), names.size())) {
        Json& engine = object["engines"][rating.engine];
        engine["rating"] = rating.error ? Json(rating.elo) : Json(nullptr);
        engine["rating_error"] = or_null(rating.error);
    }
    for (const auto& [seat, opponent] : schedule.pairings()) {
        Json& pairing = object["pairings"].emplace_back(
            Json{{"engine", names[seat]}, {"opponent", names[opponent]}});
        add_tally(pairing, standings.scorecard().between(seat, opponent));
    }
    return object;
}

class ResultsView final : public MatchView {
public:
    ResultsView(const GameOutputFlags& flags, match::Format format)
        : flags_{flags},
          is_self_play_{format == match::Format::SelfPlay},
          shows_live_board_{is_self_play_ && !flags.json && os::is_terminal(os::Stream::Output) &&
                            os::environment_value("TERM") != "dumb"} {}

    /// Whether a person is watching self-play.
    [[nodiscard]] bool follows_moves() const override { return shows_live_board_; }

    void show_move(const match::PlayedGame& played) override {
        const Game& game = played.game;
        std::string text = fmt::format("Game {}", played.fixture.number + 1);
        if (!played.thoughts.empty()) {
            Game before = game;
            before.undo();
            const match::Thought& thought = played.thoughts.back();
            text += fmt::format(", move {}: {} {} ({}, depth {})", before.counters().move_number,
                                name_of(before.position().side_to_move()),
                                flags_.style.text(before.position(), game.moves().back()),
                                describe(thought.score.value_or(Score{})), thought.depth);
        }
        text +=
            '\n' + draw_board(game.position(), game.moves().empty() ? Move{} : game.moves().back());
        erase_live_board();
        show(text);
        flush_output();
        live_lines_ = static_cast<std::size_t>(std::ranges::count(text, '\n'));
    }

    void show_game(const match::PlayedGame& played, const match::Standings& standings) override {
        erase_live_board();
        const std::vector<std::string>& names = standings.schedule().names();
        const std::array<std::size_t, 2>& seats = played.fixture.seats;
        if (flags_.json) {
            json_.add(game_json(played, standings.schedule()));
        } else if (is_self_play_) {
            print_whole_game(played);
        } else {
            show("Game {}: {} - {}  {}  {}\n", played.fixture.number + 1, names[seats[0]],
                 names[seats[1]], pgn_text(played.outcome.result), played.outcome.explanation);
        }
    }

    [[nodiscard]] std::string progress(const match::Standings& standings) const override {
        return progress_text(standings);
    }

    void show_end(const match::Standings& standings, bool complete) override {
        erase_live_board();
        if (flags_.json) {
            json_.finish(standings_json(standings, complete));
        } else {
            show("{}{}", is_self_play_ ? "" : "\n", summary_text(standings));
        }
    }

private:
    void print_whole_game(const match::PlayedGame& played) const {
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
        show("{}\n\n{}\n{}  {}\n\n", text,
             draw_board(game.position(), game.moves().empty() ? Move{} : game.moves().back()),
             pgn_text(played.outcome.result), played.outcome.explanation);
    }

    void erase_live_board() {
        if (live_lines_ > 0) {
            show("\r\x1b[{}A\x1b[J", std::exchange(live_lines_, 0));
        }
    }

    const GameOutputFlags& flags_;
    bool is_self_play_;
    bool shows_live_board_;
    std::size_t live_lines_ = 0;
    JsonList json_{"games"};
};

}  // namespace

std::unique_ptr<MatchView> results_view(const GameOutputFlags& flags, match::Format format) {
    return std::make_unique<ResultsView>(flags, format);
}

}  // namespace chuhe::cli
