// Any text is refused with an InputError, or gives a position that survives a round trip and that
// the generator and the referee can work on.
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <optional>

#include "bitboard/perft.h"
#include "engine/game.h"
#include "support/error.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace chuhe;
    std::optional<Game> game;
    try {
        game = Game::from_fen({reinterpret_cast<const char*>(data), size});
    } catch (const InputError&) {
        return 0;
    }
    const ParsedFen again = parse_fen(game->fen());
    const std::uint64_t moves = legal_moves(game->position()).size();
    if (again.position != game->position() || again.counters != game->counters() ||
        perft(game->position(), 1) != moves || (moves == 0 && !game->verdict().is_over())) {
        std::abort();
    }
    return 0;
}
