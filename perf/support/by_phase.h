// For the Google Benchmark suites.
#pragma once

#include <benchmark/benchmark.h>

#include <cstdint>
#include <string>
#include <vector>

#include "bitboard/position.h"

namespace chuhe::perf {

/// Positions of one kind. There are too many for a branch predictor to learn them by heart.
struct Phase {
    std::string name;
    std::vector<Position> positions;
};

/// They are "opening", "middlegame", "endgame" and "in_check": the ends of short seeded lines from
/// the standard perft positions. Each position has a legal move.
inline constexpr int kPhases = 4;

/// Runs a benchmark once for each phase: BENCHMARK(f)->Apply(in_each_phase).
inline void in_each_phase(benchmark::internal::Benchmark* benchmark) {
    benchmark->ArgName("phase")->DenseRange(0, kPhases - 1);
}

[[nodiscard]] const Phase& phase_of(benchmark::State& state);

/// Times `work` over all of `subjects`. It returns how many items it did.
template <class Subjects, class Work>
void time_each(benchmark::State& state, Subjects& subjects, Work work) {
    std::int64_t items = 0;
    while (state.KeepRunning()) {
        for (auto& subject : subjects) {
            items += static_cast<std::int64_t>(work(subject));
        }
    }
    state.SetItemsProcessed(items);
}

}  // namespace chuhe::perf
