#include "tools/perft/counter.h"

#include <array>

#include "bitboard/movegen.h"
#include "bitboard/perft.h"

namespace chuhe::deep_perft {
namespace {

/// A board is given this many plies, which take it well under a second.
constexpr int kBoardPlies = 3;
/// Two plies already cost much more than a prefetched probe, and one ply less.
constexpr int kShallowestHashed = 2;

/// Each field of a LeafStats has an entry of its own.
WideKey key_of_next_field(WideKey key) {
    return {.place = key.place + 64, .check = key.check + 1};
}

}  // namespace

Counter::Counter(const Method& method) : method_{method} {
    if (method.board == nullptr && (method.stats || !method.bulk)) {
        method_.board = &boards::contestants().front();
    }
    if (method_.board != nullptr) {
        // Have it build its tables now, before the caller starts a clock.
        method_.board->table_bytes();
    }
    if (method.hash_megabytes > 0) {
        table_.emplace(method.hash_megabytes);
    }
}

std::optional<LeafStats> Counter::count(Position position, int depth, const std::stop_token& stop) {
    LeafStats tally;
    if (table_ && depth >= kShallowestHashed) {
        const TwinKeys keys = TwinKeys::of(position);
        const std::optional<LeafStats> known = find(keys.shared(), depth);
        tally = known ? *known : walk_and_store(position, keys, depth, stop);
    } else {
        tally = walk(position, depth, stop);
    }
    return stop.stop_requested() ? std::nullopt : std::optional{tally};
}

LeafStats Counter::walk(Position& position, int depth, const std::stop_token& stop) const {
    if (stop.stop_requested()) {
        return {};
    }
    if (depth <= kBoardPlies) {
        return count_on_board(position, depth);
    }
    LeafStats sum;
    for (const Move move : legal_moves(position)) {
        const Change change = position.make(move);
        add_to(sum, walk(position, depth - 1, stop));
        position.unmake(change);
    }
    return sum;
}

LeafStats Counter::walk_and_store(Position& position, const TwinKeys& keys, int depth,
                                  const std::stop_token& stop) {
    LeafStats sum;
    if (depth == kShallowestHashed) {
        sum = count_on_board(position, depth);
    } else if (!stop.stop_requested()) {
        // All the buckets are asked for first, so that their cache misses overlap.
        const MoveList moves = legal_moves(position);
        std::array<WideKey, MoveList::kCapacity> shared;
        for (std::size_t index = 0; index < moves.size(); ++index) {
            shared[index] = keys.after(position, moves[index]).shared();
            table_->prefetch(shared[index], depth - 1);
        }
        for (std::size_t index = 0; index < moves.size(); ++index) {
            if (const std::optional<LeafStats> known = find(shared[index], depth - 1)) {
                add_to(sum, *known);
                continue;
            }
            const TwinKeys next = keys.after(position, moves[index]);
            const Change change = position.make(moves[index]);
            add_to(sum, walk_and_store(position, next, depth - 1, stop));
            position.unmake(change);
        }
    }
    if (!stop.stop_requested()) {
        store(keys.shared(), depth, sum);
    }
    return sum;
}

LeafStats Counter::count_on_board(const Position& position, int depth) const {
    const boards::Contestant* const board = method_.board;
    if (board == nullptr) {
        return {.nodes = perft(position, depth)};
    }
    if (method_.stats) {
        return board->inspect(position, depth);
    }
    return {.nodes =
                method_.bulk ? board->count(position, depth) : board->play(position, depth).nodes};
}

std::optional<LeafStats> Counter::find(WideKey key, int depth) const {
    LeafStats tally;
    for (const boards::LeafStatField field : counted_fields(method_.stats)) {
        const std::optional<std::uint64_t> count = table_->find(key, depth);
        if (!count) {
            return std::nullopt;
        }
        tally.*field.member = *count;
        key = key_of_next_field(key);
    }
    return tally;
}

void Counter::store(WideKey key, int depth, const LeafStats& tally) {
    for (const boards::LeafStatField field : counted_fields(method_.stats)) {
        table_->store(key, depth, tally.*field.member);
        key = key_of_next_field(key);
    }
}

}  // namespace chuhe::deep_perft
