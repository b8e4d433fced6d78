#include "engine/losing_moves.h"

#include <utility>

#include "bitboard/movegen.h"
#include "search/path.h"

namespace chuhe {

std::vector<LosingMove> moves_losing_by_repetition(const Game& game) {
    // Not a Game of our own, which would refuse to look past its last ply.
    Path path{{game.position(), game.history(), game.rules()}};
    const Result defeat = win_for(opposite(game.position().side_to_move()));
    std::vector<LosingMove> losing;
    // Says whether the move is settled: it loses, or it ends the game before any reply.
    const auto settles = [&](Move move, Move reply) {
        Verdict verdict = judge(path.position(), path.history(), game.rules());
        if (verdict.result != defeat || verdict.offences.empty()) {
            return !reply && verdict.is_over();
        }
        losing.push_back({move, reply, std::move(verdict)});
        return true;
    };

    for (const Move move : legal_moves(path.position())) {
        path.make(move);
        bool settled = settles(move, Move{});
        for (const Move reply : legal_quiets(path.position())) {
            if (settled) {
                break;
            }
            path.make(reply);
            settled = settles(move, reply);
            path.unmake();
        }
        path.unmake();
    }
    return losing;
}

}  // namespace chuhe
