#include "tools/perft/counter.h"

#include "bitboard/movegen.h"
#include "bitboard/perft.h"

namespace chuhe::deep_perft {
namespace {

/// A board of the contest is given this many plies, which take it well under a second.
constexpr int kBoardPlies = 3;

/// Each field of a LeafStats has an entry of its own.
WideKey key_of_next_field(WideKey key) {
    return {.place = key.place + 64, .check = key.check + 1};
}

}  // namespace

Counter::Counter(const Method& method)
    : method_{method}, last_plies_{method.stats ? kSlicedPlies - 1 : kSlicedPlies} {
    if (method.board == nullptr && !method.bulk) {
        method_.board = &boards::contestants().front();
    }
    if (method_.board != nullptr) {
        last_plies_ = kBoardPlies;
        // Have it build its tables now, before the caller starts a clock.
        method_.board->table_bytes();
    }
    if (method.hash_megabytes > 0) {
        table_.emplace(method.hash_megabytes);
    }
}

std::optional<LeafStats> Counter::count(Position position, int depth, const std::stop_token& stop) {
    const LeafStats tally = walk(position, depth, stop);
    return stop.stop_requested() ? std::nullopt : std::optional{tally};
}

LeafStats Counter::walk(Position& position, int depth, const std::stop_token& stop) {
    if (stop.stop_requested()) {
        return {};
    }
    const bool is_hashed = table_ && depth >= last_plies_;
    const WideKey key = is_hashed ? WideKey::of(position) : WideKey{};
    if (const std::optional<LeafStats> known = is_hashed ? find(key, depth) : std::nullopt) {
        return *known;
    }
    LeafStats sum;
    if (depth <= last_plies_) {
        sum = count_last_plies(position, depth);
    } else {
        for (const Move move : legal_moves(position)) {
            const Change change = position.make(move);
            add_to(sum, walk(position, depth - 1, stop));
            position.unmake(change);
        }
    }
    if (is_hashed && !stop.stop_requested()) {
        store(key, depth, sum);
    }
    return sum;
}

LeafStats Counter::count_last_plies(const Position& position, int depth) const {
    const boards::Contestant* const board = method_.board;
    if (board == nullptr) {
        return method_.stats ? perft_stats(position, depth)
                             : LeafStats{.nodes = perft(position, depth)};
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
