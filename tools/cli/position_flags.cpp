#include "tools/cli/position_flags.h"

#include "engine/notation/notation.h"

namespace chuhe::cli {

void PositionFlags::declare(Command& command) {
    command.text("--fen", "FEN", fen_, "The position (default: the start)");
    command.text("--moves", "MOVES", moves_, "Moves to play from it, such as \"h2e2 h9g7\"");
}

Game PositionFlags::game() const {
    Game game = fen_ ? Game::from_fen(*fen_) : Game{};
    play_moves(game, moves_.value_or(""));
    return game;
}

}  // namespace chuhe::cli
