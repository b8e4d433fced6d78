#pragma once

#include <array>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <map>
#include <mutex>
#include <stop_token>
#include <string>
#include <vector>

#include "tools/match/parameter.h"
#include "tools/match/played_game.h"

namespace chuhe::match {

/// SPSA. In each pair of games the first seat has every parameter a step to a random side, and the
/// second a step to the other. The parameters then move towards the side that won.
///
/// A pair starts from the values as they stood a fixed number of pairs before it. That many can so
/// be played at once, and the course depends on the results alone, not on which game ends first.
class Tuner {
public:
    /// One for each parameter.
    using Values = std::vector<double>;

    struct Length {
        std::uint64_t pairs = 1;
        std::uint64_t pairs_per_iteration = 8;
    };

    struct Waypoint {
        std::uint64_t pairs = 0;
        Values values;
    };

    /// Throws InputError if a name comes twice.
    Tuner(std::vector<Parameter> parameters, Length length, std::uint64_t seed);

    /// For a work folder.
    [[nodiscard]] std::map<std::string, std::string> settings() const;

    /// By colour. It waits for the results that they depend on, and throws Interrupted on a stop
    /// request. Safe to call from any thread.
    [[nodiscard]] std::array<clients::OptionValues, 2> options_for(const Fixture& fixture,
                                                                   const std::stop_token& stop);
    /// Games come in the order of their numbers. Those beyond a gap are passed over.
    void add(const GameResult& game);

    /// These are for the thread that calls add().
    [[nodiscard]] const std::vector<Parameter>& parameters() const { return parameters_; }
    [[nodiscard]] const Values& values() const { return recent_.back(); }
    /// A few hundred points, from the start to the present values.
    [[nodiscard]] std::vector<Waypoint> course() const;

private:
    /// How one pair tries one parameter.
    struct Probe {
        /// For the first seat, and the opposite for the second.
        double offset = 0;
        /// How far each surplus win of the first seat moves the parameter.
        double gain = 0;
        /// From 0 to 1. It rounds both seats' values, so that they are right on average.
        double dither = 0;
    };

    [[nodiscard]] std::vector<Probe> probes_of(std::uint64_t pair) const;

    std::vector<Parameter> parameters_;
    Length length_;
    std::uint64_t seed_;

    std::mutex mutex_;
    std::condition_variable_any learned_;
    std::uint64_t games_ = 0;
    int surplus_ = 0;
    /// The values after each of the last pairs, the newest last.
    std::deque<Values> recent_;
    std::vector<Waypoint> course_;
};

}  // namespace chuhe::match
