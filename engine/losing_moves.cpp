#include "engine/losing_moves.h"

#include <utility>

#include "bitboard/movegen.h"

namespace chuhe {

std::vector<LosingMove> moves_losing_by_repetition(const Game& game) {
    // Not a Game of our own, which would refuse to look past its last ply.
    Position position = game.position();
    History history = game.history();
    const auto play = [&](Move move) {
        const Change change = position.make(move);
        history.push(position, change);
    };
    const auto take_back = [&] {
        position.unmake(history.last(1).front().change);
        history.pop();
    };

    const Result defeat = win_for(opposite(position.side_to_move()));
    std::vector<LosingMove> losing;
    // Says whether the move is settled: it loses, or it ends the game before any reply.
    const auto settles = [&](Move move, Move reply) {
        Verdict verdict = judge(position, history, game.rules());
        if (verdict.result != defeat || verdict.offences.empty()) {
            return !reply && verdict.is_over();
        }
        losing.push_back({move, reply, std::move(verdict)});
        return true;
    };

    for (const Move move : legal_moves(position)) {
        play(move);
        bool settled = settles(move, Move{});
        for (const Move reply : legal_quiets(position)) {
            if (settled) {
                break;
            }
            play(reply);
            settled = settles(move, reply);
            take_back();
        }
        take_back();
    }
    return losing;
}

}  // namespace chuhe
