#include <fmt/format.h>

#include <limits>

#include "records/books/tally.h"
#include "records/folder.h"
#include "support/refuse.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/console.h"
#include "tools/cli/game_inputs.h"
#include "tools/cli/json_output.h"
#include "tools/jobs/output_file.h"
#include "tools/os/interrupt.h"

namespace chuhe::cli {
namespace {

std::vector<Move> opening_of(const GameTree& game, std::size_t plies) {
    std::vector<Move> moves;
    for (auto node = game.next(GameTree::kRoot); node && moves.size() < plies;
         node = game.next(*node)) {
        moves.push_back(game.move(*node));
    }
    return moves;
}

}  // namespace

Exit book_build_command(Command& command) {
    std::vector<std::string> input_names;
    std::filesystem::path output;
    std::size_t plies = 40;
    std::uint32_t min_games = 1;
    command
        .list("FILE", "PATH", input_names, "Game files, folders of them, or - for standard input")
        .required();
    command.text("-o,--output", "BOOK.obk", output, "The book to write").required();
    command.number("--plies", plies, 1, Game::kMaxPlies,
                   fmt::format("How much of each game is counted (default: {})", plies));
    command.number("--min-games", min_games, 1, std::numeric_limits<std::uint32_t>::max(),
                   "Leave out the moves of fewer games (default: 1)");
    const bool& json = command.json_flag();
    command.parse();

    require_fitting_name(output, ".obk");
    GameInputs inputs{input_names, {.encoding = kMovesOnly}};
    jobs::OutputFile file{output, inputs.files()};
    // A trial, so that a stream is refused before the games are read.
    file.write_through([](const std::filesystem::path& /*draft*/) { return false; });

    BookTally tally;
    std::size_t games = 0;
    inputs.read([&](const GameTree& game, const GameInputs::Input&, std::size_t) {
        tally.add(game.start(), opening_of(game, plies), game.result());
        ++games;
    });

    BookSize size;
    file.write_through([&](const std::filesystem::path& draft) {
        size = write_obk(tally, min_games, draft, os::interrupt_token());
        return size.moves > 0 && !os::is_interrupted();
    });
    const bool stopped = os::is_interrupted();
    if (stopped) {
        tell("interrupted; no book was written");
    } else if (size.moves == 0) {
        refuse("no book was written: of {} games, no move was played in {} or more", games,
               min_games);
    } else if (inputs.failures() == 0) {
        file.commit();
    }
    if (json) {
        print_json({{"games", games},
                    {"positions", size.positions},
                    {"moves", size.moves},
                    {"errors", inputs.failures()},
                    {"complete", !stopped && inputs.failures() == 0}});
    } else if (!stopped) {
        show("Games: {}, positions: {}, moves: {}\n", games, size.positions, size.moves);
    }
    return inputs.status();
}

}  // namespace chuhe::cli
