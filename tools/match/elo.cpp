#include "tools/match/elo.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace chuhe::match {
namespace {

std::optional<double> elo_of_score(double score) {
    return score > 0 && score < 1 ? std::optional{400 * std::log10(score / (1 - score))}
                                  : std::nullopt;
}

}  // namespace

double Distribution::mean() const {
    return std::inner_product(shares.begin(), shares.end(), kScores.begin(), 0.0);
}

double Distribution::variance() const {
    const double centre = mean();
    double sum = 0;
    for (std::size_t i = 0; i < shares.size(); ++i) {
        sum += shares[i] * (kScores[i] - centre) * (kScores[i] - centre);
    }
    return sum;
}

EloEstimate estimate_elo(const Pentanomial& pairs) {
    const auto count =
        static_cast<double>(std::accumulate(pairs.begin(), pairs.end(), std::uint64_t{0}));
    if (count == 0) {
        return {};
    }
    Distribution seen;
    std::ranges::transform(pairs, seen.shares.begin(),
                           [count](std::uint64_t n) { return static_cast<double>(n) / count; });
    // From the counts, so that a level match is exactly level.
    const double mean =
        std::inner_product(pairs.begin(), pairs.end(), Distribution::kScores.begin(), 0.0) / count;
    EloEstimate estimate{.elo = elo_of_score(mean)};
    const double variance = seen.variance();
    if (variance <= 0) {
        return estimate;
    }
    const double standard_error = std::sqrt(variance / count);
    const double reach = kDeviationsFor95 * standard_error;
    estimate.lowest = elo_of_score(mean - reach);
    estimate.highest = elo_of_score(mean + reach);
    if (estimate.lowest && estimate.highest) {
        estimate.error = (*estimate.highest - *estimate.lowest) / 2;
    }
    const double game_deviation = std::sqrt(2 * variance);
    estimate.normalized = kNormalizedEloScale * (mean - 0.5) / game_deviation;
    estimate.normalized_error = kNormalizedEloScale * reach / game_deviation;
    estimate.superiority = std::erfc((0.5 - mean) / (standard_error * std::numbers::sqrt2)) / 2;
    return estimate;
}

}  // namespace chuhe::match
