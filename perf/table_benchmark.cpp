// The transposition table, in the cache and far beyond it. An item is a probe or a store, for each
// position two plies on from those of a phase. The second argument is the table's size in MB.
#include <cstddef>
#include <vector>

#include "bitboard/movegen.h"
#include "perf/support/by_phase.h"
#include "search/table.h"

namespace chuhe::perf {
namespace {

constexpr TableEntry kEntry{.score = Score{10}, .depth = 5, .bound = Bound::Lower};

std::vector<Key> keys_ahead_of(const Phase& phase) {
    std::vector<Key> keys;
    for (Position position : phase.positions) {
        for (const Move move : legal_moves(position)) {
            const Change change = position.make(move);
            for (const Move reply : legal_moves(position)) {
                keys.push_back(position.key_after(reply));
            }
            position.unmake(change);
        }
    }
    return keys;
}

void table_store(benchmark::State& state) {
    TranspositionTable table{static_cast<std::size_t>(state.range(1))};
    const std::vector<Key> keys = keys_ahead_of(phase_of(state));
    time_each(state, keys, [&table](Key key) {
        table.store(key, 0, kEntry);
        return 1;
    });
}

/// Every other key is stored first, so that hits and misses are mixed.
void table_probe(benchmark::State& state) {
    TranspositionTable table{static_cast<std::size_t>(state.range(1))};
    const std::vector<Key> keys = keys_ahead_of(phase_of(state));
    for (const Key key : keys) {
        if (key % 2 == 0) {
            table.store(key, 0, kEntry);
        }
    }
    double hits = 0;
    time_each(state, keys, [&](Key key) {
        const TableEntry entry = table.probe(key, 0);
        benchmark::DoNotOptimize(entry);
        hits += entry.bound != Bound::None ? 1 : 0;
        return 1;
    });
    state.counters["hit_rate"] = hits / static_cast<double>(state.items_processed());
}

void in_each_phase_and_size(benchmark::internal::Benchmark* benchmark) {
    benchmark->ArgNames({"phase", "MB"})
        ->ArgsProduct({benchmark::CreateDenseRange(0, kPhases - 1, 1), {1, 16, 256}});
}

BENCHMARK(table_store)->Apply(in_each_phase_and_size);
BENCHMARK(table_probe)->Apply(in_each_phase_and_size);

}  // namespace
}  // namespace chuhe::perf
