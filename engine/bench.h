// Fixed searches whose node counts are the same on every run and tier. A change that is not meant
// to alter the search must leave them alone.
#pragma once

#include <chrono>
#include <cstdint>
#include <span>
#include <stop_token>
#include <string_view>
#include <vector>

#include "engine/engine.h"

namespace chuhe {

inline constexpr int kBenchDepth = 13;
/// As deep as minimax can go in a few seconds.
inline constexpr int kAblationDepth = 4;
/// Deep enough for the later steps to pay, and too deep for those before kFirstDeepStep.
inline constexpr int kDeepAblationDepth = 7;
inline constexpr std::size_t kFirstDeepStep = 6;

/// Openings, middlegames and endgames.
[[nodiscard]] std::vector<Game> bench_games();

struct BenchResult {
    std::uint64_t nodes = 0;
    std::chrono::microseconds elapsed{0};

    void add(const Report& report) {
        nodes += report.nodes;
        elapsed += report.elapsed;
    }
    [[nodiscard]] double seconds() const { return std::chrono::duration<double>{elapsed}.count(); }
    [[nodiscard]] std::uint64_t nodes_per_second() const {
        return Report{.nodes = nodes, .elapsed = elapsed, .lines = {}}.nodes_per_second();
    }
};

/// Searches each position as a new game.
[[nodiscard]] BenchResult run_bench(Engine& engine, const std::vector<Game>& games = bench_games(),
                                    const Limits& limits = {.depth = kBenchDepth});

struct AblationStep {
    std::string_view name;
    BenchResult result;
};

/// Searches the games to one depth with minimax, with alpha-beta, and then with each technique of
/// the `full` search added in turn, all with the hand-written evaluation. After a stop, the steps
/// that were finished are returned.
[[nodiscard]] std::vector<AblationStep> run_ablation(std::span<const Game> games, int depth,
                                                     std::size_t first_step = 0,
                                                     const std::stop_token& stop_token = {});

}  // namespace chuhe
