#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "support/mapped.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/console.h"
#include "tools/cli/flags.h"
#include "tools/cli/json_output.h"
#include "tools/os/terminal.h"

namespace chuhe::cli {
namespace {

/// Red's wins, the draws and Black's wins.
using Outcomes = std::array<std::uint32_t, 3>;

Outcomes outcomes_of(const GameCounts& counts, Colour mover) {
    return {counts.wins_of(Colour::Red, mover), counts.draws, counts.wins_of(Colour::Black, mover)};
}

/// The cells from `from` to `to` of a bar that runs from 0 to 1, in the look of one outcome.
std::string stretch_of_bar(double from, double to, std::size_t outcome) {
    constexpr double kCellsInBar = 20;
    constexpr std::array<std::string_view, 3> kBlocks{"█", "░", "▓"};
    constexpr std::array<std::string_view, 3> kLetters{"#", "-", "="};
    const auto& cells = os::shows_utf8(os::Stream::Output) ? kBlocks : kLetters;
    std::string bar;
    for (long cell = std::lround(from * kCellsInBar); cell < std::lround(to * kCellsInBar);
         ++cell) {
        bar += cells.at(outcome);
    }
    return outcome == 0 && os::shows_colour(os::Stream::Output) ? "\x1b[31m" + bar + "\x1b[0m"
                                                                : bar;
}

std::string results_text(const Outcomes& outcomes) {
    const double total = 0.0 + outcomes[0] + outcomes[1] + outcomes[2];
    if (total == 0) {
        return "";
    }
    std::string shares;
    std::string bar;
    double drawn = 0;
    for (std::size_t outcome = 0; outcome < outcomes.size(); ++outcome) {
        const double share = outcomes.at(outcome) / total;
        shares += fmt::format("{:>6.0f}%", 100 * share);
        bar += stretch_of_bar(drawn, drawn + share, outcome);
        drawn += share;
    }
    return shares + "  " + bar;
}

Json json_of(const Position& position, const std::vector<BookMove>& moves, const MoveStyle& style) {
    return mapped(moves, [&](const BookMove& move) -> Json {
        const Outcomes outcomes = outcomes_of(move.counts, position.side_to_move());
        return {{"move", style.text(position, move.move)},
                {"games", move.counts.games()},
                {"red_wins", outcomes[0]},
                {"draws", outcomes[1]},
                {"black_wins", outcomes[2]},
                {"score", move.score}};
    });
}

/// The bar shows a move's results, or in a book that has none, its score beside the best.
void print_table(const Position& position, const std::vector<BookMove>& moves,
                 const MoveStyle& style) {
    const bool has_games = moves.front().counts.games() > 0;
    const double best = std::max(static_cast<double>(moves.front().score), 1.0);
    show(has_games ? "Move            Games    Red   Draw  Black\n" : "Move            Score\n");
    for (const BookMove& move : moves) {
        const std::string figures =
            has_games ? fmt::format("{:>9}{}", move.counts.games(),
                                    results_text(outcomes_of(move.counts, position.side_to_move())))
                      : fmt::format("{:>9}  {}", move.score,
                                    stretch_of_bar(0, static_cast<double>(move.score) / best, 2));
        show("{:<12}{}\n", style.text(position, move.move), figures);
    }
}

}  // namespace

Exit book_show_command(Command& command) {
    BookFlag book_flag;
    book_flag.declare(command, "BOOK");
    const auto& position_flags = command.shared<PositionFlags>();
    const auto& style = command.shared<MoveStyle>();
    const bool& json = command.json_flag();
    command.parse();

    const Game game = position_flags.game();
    const BookEntry entry = book_flag.open()->look_up(game.position());
    if (entry.illegal > 0) {
        warn("left out {} of the book's moves as illegal here", entry.illegal);
    }
    if (json) {
        print_json({{"fen", game.fen()}, {"moves", json_of(game.position(), entry.moves, style)}});
    } else if (entry.moves.empty()) {
        show("The book has no move in this position.\n");
    } else {
        print_table(game.position(), entry.moves, style);
    }
    return Exit::Success;
}

}  // namespace chuhe::cli
