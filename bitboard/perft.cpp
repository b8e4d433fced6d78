#include "bitboard/perft.h"

#include "bitboard/generator.h"
#include "bitboard/movegen.h"
#include "bitboard/reply_counter.h"

namespace chuhe {
namespace {

template <Colour Us>
[[gnu::flatten]] [[gnu::noinline]] int count_replies_by_making(Position& position,
                                                               const MoveList& moves) {
    MoveCounter replies;
    for (const Move move : moves) {
        const Change change = position.make(move);
        Generator<opposite(Us)>{position}.run(replies);
        position.unmake(change);
    }
    return replies.count;
}

template <Colour Us>
[[gnu::flatten]] int count_two_plies(Position& position) {
    const Restraints ours = Safety<Us>{position}.restraints();
    // A side in check has too few moves to repay the tables.
    if (ours.remedies.any()) {
        return count_replies_by_making<Us>(position, legal_moves(position));
    }
    const Restraints theirs = Safety<opposite(Us)>{position}.restraints();
    MoveList unsettled;
    ReplyCounter<Us> settled{position, theirs, unsettled};
    Generator<Us>{position}.run(settled, ours);
    return settled.count() + count_replies_by_making<Us>(position, unsettled);
}

std::uint64_t count_plies(Position& position, int depth) {
    if (depth == 2) {
        return static_cast<std::uint64_t>(position.side_to_move() == Colour::Red
                                              ? count_two_plies<Colour::Red>(position)
                                              : count_two_plies<Colour::Black>(position));
    }
    std::uint64_t nodes = 0;
    for (const Move move : legal_moves(position)) {
        const Change change = position.make(move);
        nodes += count_plies(position, depth - 1);
        position.unmake(change);
    }
    return nodes;
}

}  // namespace

std::uint64_t perft(const Position& position, int depth) {
    if (depth <= 1) {
        return depth == 1 ? static_cast<std::uint64_t>(count_legal_moves(position)) : 1;
    }
    Position scratch = position;
    return count_plies(scratch, depth);
}

}  // namespace chuhe
