#include "tools/cli/position_flags.h"

#include <limits>

#include "engine/notation/notation.h"
#include "records/reader.h"
#include "support/refuse.h"

namespace chuhe::cli {

void PositionFlags::declare(Command& command) {
    const Option fen = command.text("--fen", "FEN", fen_, "The position (default: the start)");
    const Option file =
        command.text("--game", "FILE", file_, "Take the position from a game file of any format")
            .excludes({fen});
    command
        .number("--game-number", game_number_, 1, std::numeric_limits<int>::max(),
                "Which game of that file (default: 1)")
        .needs(file);
    command
        .number("--ply", ply_, 0, Game::kMaxPlies,
                "How many of its moves to play; 0 is its start (default: all)")
        .needs(file);
    command.text("--moves", "MOVES", moves_,
                 "Moves to play from it, in any notation, such as \"h2e2 h9g7\"");
}

Game PositionFlags::game() const {
    Game game = file_ ? game_from_file() : Game::from_fen(fen_.value_or(std::string{kStartFen}));
    play_moves(game, moves_.value_or(""));
    return game;
}

Game PositionFlags::game_from_file() const {
    Game game = read_game(utf8_path(*file_), game_number_);
    if (ply_ > game.moves().size()) {
        refuse("--ply {} is past the end of {}, which has {} plies", *ply_, *file_,
               game.moves().size());
    }
    game.cut_to(ply_.value_or(Game::kMaxPlies));
    return game;
}

}  // namespace chuhe::cli
