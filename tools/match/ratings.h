// One rating for each engine, fitted to all results at once.
#pragma once

#include <cstddef>
#include <optional>
#include <stop_token>
#include <vector>

#include "tools/match/scorecard.h"

namespace chuhe::match {

struct Rating {
    std::size_t engine = 0;
    /// From 0. Engines of different groups have never met, not even through others, so their
    /// ratings cannot be compared.
    std::size_t group = 0;
    /// Against the mean of its group. Always finite.
    double elo = 0;
    /// Half the width of the 95% range. Empty for an engine that has not played.
    std::optional<double> error{};
    Scoreline total{};
};

/// The likeliest ratings under the logistic model, with a draw as half a point. They come group by
/// group, the largest first, and in a group the best first. After a stop request they are of no
/// use.
[[nodiscard]] std::vector<Rating> fit_ratings(const Scorecard& scorecard, std::size_t engines,
                                              const std::stop_token& stop = {});

}  // namespace chuhe::match
