// For the Google Benchmark suites.
#pragma once

#include <benchmark/benchmark.h>

#include <cstddef>
#include <cstdint>

#include "perf/support/phases.h"

namespace chuhe::perf {

/// Runs a benchmark once for each phase: BENCHMARK(f)->Apply(in_each_phase).
inline void in_each_phase(benchmark::internal::Benchmark* benchmark) {
    benchmark->ArgName("phase")->DenseRange(0, static_cast<std::int64_t>(phases().size()) - 1);
}

[[nodiscard]] inline const Phase& phase_of(benchmark::State& state) {
    const Phase& phase = phases()[static_cast<std::size_t>(state.range(0))];
    state.SetLabel(phase.name);
    return phase;
}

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
