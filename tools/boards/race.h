// How speeds are measured. A machine's speed drifts, so the runners take turns on each position,
// and the whole is repeated.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <stdexcept>
#include <stop_token>
#include <vector>

namespace chuhe::boards {

/// A runner gave a wrong count, which makes its speed meaningless.
class WrongCount : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// One runner's turn on one position.
struct Lap {
    std::uint64_t nodes = 0;
    std::chrono::duration<double> time{};
};

/// Takes its turn on the position with an index, for at least so long.
using Runner = std::function<Lap(std::size_t position, std::chrono::duration<double> shortest)>;

/// The runner that times `work`, which returns its number of nodes, over and over.
[[nodiscard]] Runner repeating(std::function<std::uint64_t(std::size_t position)> work);

/// Nodes a second. Each round gives one figure: the geometric mean over the positions.
struct Speed {
    double median = 0;
    double low = 0;
    double high = 0;

    /// There must be at least one round.
    [[nodiscard]] static Speed of(std::vector<double> rounds);
    /// The range of the rounds, as a share of their median.
    [[nodiscard]] double spread() const { return median > 0 ? (high - low) / median : 0; }
};

struct RaceOptions {
    int rounds = 5;
    /// Short positions are repeated, until a runner spends at least this long on a round.
    std::chrono::duration<double> shortest_round{0.25};
    std::stop_token stop{};
    /// From 0 to 1. May be empty.
    std::function<void(double)> on_progress{};
};

struct RaceResult {
    /// Fewer than were asked for after a stop request.
    int rounds = 0;
    /// One for each runner, unless no round was finished.
    std::vector<Speed> speeds;
};

/// A position without nodes has no speed, and is left out of the mean.
[[nodiscard]] RaceResult race(std::span<const Runner> runners, std::size_t positions,
                              const RaceOptions& options);

}  // namespace chuhe::boards
