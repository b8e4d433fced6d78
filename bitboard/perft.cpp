#include "bitboard/perft.h"

#include <algorithm>
#include <span>

#include "bitboard/movegen.h"
#include "bitboard/reply_counter.h"

namespace chuhe {
namespace {

/// Fewer moves than this are made sooner than their siblings are set up.
constexpr std::size_t kFewestSliced = 4;

int count_replies_by_making(Position& position, Move move) {
    const Key key = position.key();
    const Change change = position.make(move);
    const int replies = count_legal_moves(position);
    position.unmake(change, key);
    return replies;
}

/// The last two plies make no move, as a rule: see ReplyCounter.
int count_two_plies(Position& position, ReplyCounter& counter) {
    const MoveList moves = legal_moves(position);
    std::span<const Move> rest{moves.begin(), moves.end()};
    int nodes = 0;
    while (rest.size() >= kFewestSliced) {
        const auto batch = rest.first(std::min(rest.size(), Siblings::kMost));
        const auto [replies, unsettled] = counter.count(position, batch);
        nodes += replies;
        for (Lanes lanes = unsettled; lanes != 0; lanes = without_lowest_bit(lanes)) {
            nodes += count_replies_by_making(position, batch[lowest_bit(lanes)]);
        }
        rest = rest.subspan(batch.size());
    }
    for (const Move move : rest) {
        nodes += count_replies_by_making(position, move);
    }
    return nodes;
}

std::uint64_t count_plies(Position& position, int depth, ReplyCounter& counter) {
    if (depth == 2) {
        return static_cast<std::uint64_t>(count_two_plies(position, counter));
    }
    const Key key = position.key();
    std::uint64_t nodes = 0;
    for (const Move move : legal_moves(position)) {
        const Change change = position.make(move);
        nodes += count_plies(position, depth - 1, counter);
        position.unmake(change, key);
    }
    return nodes;
}

}  // namespace

std::uint64_t perft(const Position& position, int depth) {
    if (depth <= 1) {
        return depth == 1 ? static_cast<std::uint64_t>(count_legal_moves(position)) : 1;
    }
    Position scratch = position;
    ReplyCounter counter;
    return count_plies(scratch, depth, counter);
}

}  // namespace chuhe
