// The first line is a FEN, and each later line a list of moves. A list is played whole or not at
// all, the referee can rule on whatever results, and every move can be taken back.
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <sstream>
#include <string>

#include "engine/game.h"
#include "engine/losing_moves.h"
#include "support/error.h"

namespace chuhe {
namespace {

void require(bool condition) {
    if (!condition) {
        std::abort();
    }
}

void try_moves(Game& game, const std::string& moves) {
    const std::string before = game.fen();
    try {
        game.play(moves);
    } catch (const InputError&) {
        require(game.fen() == before);
    }
    const Verdict verdict = game.verdict();
    require(verdict.is_over() != verdict.explanation.empty());
}

void check_game(std::istream& lines) {
    Game game;
    std::string line;
    std::getline(lines, line);
    try {
        game = Game::from_fen(line);
    } catch (const InputError&) {
        try_moves(game, line);
    }
    while (std::getline(lines, line)) {
        try_moves(game, line);
    }
    // Without an earlier move to repeat, the look-ahead is slow and finds nothing.
    if (game.history().earlier_occurrences().latest != 0) {
        for (const LosingMove& losing : moves_losing_by_repetition(game)) {
            require(is_legal(game.position(), losing.move));
        }
    }
    while (!game.moves().empty()) {
        require(Move::parse(game.moves().back().text()) == game.moves().back());
        game.undo();
    }
    require(game.position() == game.start_position());
}

}  // namespace
}  // namespace chuhe

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    std::istringstream lines{std::string{data, data + size}};
    chuhe::check_game(lines);
    return 0;
}
