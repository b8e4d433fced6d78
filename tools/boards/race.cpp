#include "tools/boards/race.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "support/mapped.h"

namespace chuhe::boards {
namespace {

using Seconds = std::chrono::duration<double>;

double geometric_mean(std::span<const double> values) {
    double logarithms = 0;
    for (const double value : values) {
        logarithms += std::log(value);
    }
    return values.empty() ? 0 : std::exp(logarithms / static_cast<double>(values.size()));
}

}  // namespace

Runner repeating(std::function<std::uint64_t(std::size_t)> work) {
    return [work = std::move(work)](std::size_t position, Seconds shortest) {
        Lap lap;
        std::uint64_t runs = 0;
        const auto start = std::chrono::steady_clock::now();
        do {
            // The shortest counts take no longer than reading the clock, so it is read ever less
            // often.
            for (const std::uint64_t goal = runs + 1 + (runs / 8); runs < goal; ++runs) {
                lap.nodes += work(position);
            }
            lap.time = std::chrono::steady_clock::now() - start;
        } while (lap.nodes > 0 && lap.time <= shortest);
        return lap;
    };
}

Speed Speed::of(std::vector<double> rounds) {
    std::ranges::sort(rounds);
    return {.median = (rounds[(rounds.size() - 1) / 2] + rounds[rounds.size() / 2]) / 2,
            .low = rounds.front(),
            .high = rounds.back()};
}

RaceResult race(std::span<const Runner> runners, std::size_t positions,
                const RaceOptions& options) {
    RaceResult result;
    std::vector<std::vector<double>> figures(runners.size());
    const auto play_round = [&] {
        std::vector<std::vector<double>> speeds(runners.size());
        for (std::size_t position = 0; position < positions; ++position) {
            if (options.on_progress) {
                const double part = static_cast<double>(position) / static_cast<double>(positions);
                options.on_progress((result.rounds + part) / options.rounds);
            }
            for (std::size_t index = 0; index < runners.size(); ++index) {
                const Lap lap = runners[index](position, options.shortest_round / positions);
                if (options.stop.stop_requested()) {
                    return false;
                }
                if (lap.nodes > 0) {
                    speeds[index].push_back(static_cast<double>(lap.nodes) / lap.time.count());
                }
            }
        }
        for (std::size_t index = 0; index < runners.size(); ++index) {
            figures[index].push_back(geometric_mean(speeds[index]));
        }
        return true;
    };
    while (result.rounds < options.rounds && play_round()) {
        ++result.rounds;
    }
    if (result.rounds > 0) {
        result.speeds = mapped(figures, Speed::of);
    }
    return result;
}

}  // namespace chuhe::boards
