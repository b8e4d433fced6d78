#include "tools/cli/commands/results_view.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "records/writer.h"
#include "tools/cli/board_drawing.h"
#include "tools/cli/commands/match_json.h"
#include "tools/cli/console.h"
#include "tools/cli/search_flags.h"
#include "tools/match/summary.h"
#include "tools/os/environment.h"
#include "tools/os/terminal.h"

namespace chuhe::cli {
namespace {

constexpr std::string_view kDocumentOpening = R"({"games":[)";

}  // namespace

ResultsView::ResultsView(const GameOutputFlags& flags, match::Format format)
    : flags_{flags},
      is_self_play_{format == match::Format::SelfPlay},
      shows_live_board_{is_self_play_ && !flags.json && os::is_terminal(os::Stream::Output) &&
                        os::environment_value("TERM") != "dumb"} {}

void ResultsView::show_move(const match::PlayedGame& played) {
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
    text += '\n' + draw_board(game.position(), game.moves().empty() ? Move{} : game.moves().back());
    erase_live_board();
    show(text);
    flush_output();
    live_lines_ = static_cast<std::size_t>(std::ranges::count(text, '\n'));
}

void ResultsView::erase_live_board() {
    if (live_lines_ > 0) {
        show("\r\x1b[{}A\x1b[J", std::exchange(live_lines_, 0));
    }
}

void ResultsView::show_game(const match::PlayedGame& played, const match::Standings& standings) {
    erase_live_board();
    const std::vector<std::string>& names = standings.schedule().names();
    const std::array<std::size_t, 2>& seats = played.fixture.seats;
    if (flags_.json) {
        show("{}\n{}", standings.games() == 1 ? kDocumentOpening : ",",
             json_text(match_json::game(played, standings.schedule())));
    } else if (is_self_play_) {
        print_whole_game(played);
    } else {
        show("Game {}: {} - {}  {}  {}\n", played.fixture.number + 1, names[seats[0]],
             names[seats[1]], pgn_text(played.outcome.result), played.outcome.explanation);
    }
}

void ResultsView::print_whole_game(const match::PlayedGame& played) const {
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

std::string ResultsView::progress(const match::Standings& standings) const {
    return progress_text(standings);
}

void ResultsView::show_end(const match::Standings& standings, bool complete) {
    erase_live_board();
    if (flags_.json) {
        // The summary's keys go on in the object that the games have opened.
        show("{}\n],{}\n", standings.games() == 0 ? kDocumentOpening : "",
             json_text(match_json::summary(standings, complete)).substr(1));
    } else {
        show("{}{}", is_self_play_ ? "" : "\n", summary_text(standings));
    }
}

}  // namespace chuhe::cli
