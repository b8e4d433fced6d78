#include "bitboard/sliced/candidates.h"

#include "bitboard/attacks.h"
#include "bitboard/move_writer.h"
#include "bitboard/movegen.h"

namespace chuhe::sliced {

[[gnu::flatten]] Move* list_candidates(const Position& position, Move* next) {
    const Colour replier = position.side_to_move();
    const Colour us = opposite(replier);
    // A reply empties one of these points, and fills one of those.
    TwinSet movable;
    TwinSet enterable;
    const MoveList replies = legal_moves(position);
    if (replies.empty()) {
        return next;
    }
    for (const Move reply : replies) {
        movable = movable | TwinSet::of(reply.from());
        enterable = enterable | TwinSet::of(reply.to());
    }
    const TwinSet occupied = position.twins(us) | position.twins(replier);
    const TwinSet fixed = occupied.without(movable);
    // We can go to one of our own points only to recapture.
    const TwinSet closed = position.twins(us).without(enterable);
    const TwinSet victims = position.twins(replier) | enterable;

    MoveWriter writer{next};
    const auto reach_past = [](Square from, Cross pieces, Cross passed) {
        return slider_reach<PieceType::Chariot>(from, pieces.without(passed));
    };
    for (const PieceType type : {PieceType::Chariot, PieceType::Cannon}) {
        position.pieces(us, type).for_each([&](Square from) {
            const Cross pieces = occupied.through(from);
            const Cross to_first = reach_past(from, pieces, {});
            Cross targets = reach_past(from, pieces, to_first & movable.through(from));
            if (type == PieceType::Cannon) {
                // The third piece is in reach once one of the two before it has left.
                const Cross to_second = reach_past(from, pieces, to_first);
                targets = targets | (reach_past(from, pieces, to_second) & victims.through(from));
            }
            writer.add(from, targets.without(closed.through(from)));
        });
    }

    const Bitboard ends = Bitboard::all().without(closed.squares());
    position.pieces(us, PieceType::Horse).for_each([&](Square from) {
        writer.add(from, kHorseLeaps[from][leg_blockers(from, fixed.through(from))] & ends);
    });
    position.pieces(us, PieceType::Elephant).for_each([&](Square from) {
        const std::size_t eyes = diagonal_blockers(from, fixed.squares().half(us));
        writer.add(from, Bitboard::seen_by(us, home_point(from).elephant_leaps[eyes]) & ends);
    });
    for (const PieceType type : {PieceType::Advisor, PieceType::General, PieceType::Soldier}) {
        position.pieces(us, type).for_each(
            [&](Square from) { writer.add(from, targets_of(position, {us, type}, from) & ends); });
    }
    return writer.end();
}

}  // namespace chuhe::sliced
