#include "tools/match/sprt.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include "support/refuse.h"
#include "tools/clients/key_values.h"

namespace chuhe::match {
namespace {

using PerResult = std::array<double, 5>;

/// The distribution that makes `seen` likeliest among those under which `excess` averages zero.
/// There is one only if `excess` has both signs.
std::optional<Distribution> likeliest_with(const Distribution& seen, const PerResult& excess) {
    const auto [least, most] = std::ranges::minmax(excess);
    if (least >= 0 || most <= 0) {
        return std::nullopt;
    }
    // Lagrange's multiplier is found by bisection: the average falls as it grows.
    Distribution tilted;
    double low = -1 / most;
    double high = -1 / least;
    for (int step = 0; step < 52; ++step) {
        const double multiplier = std::midpoint(low, high);
        double average = 0;
        for (std::size_t i = 0; i < excess.size(); ++i) {
            tilted.shares[i] = seen.shares[i] / (1 + (multiplier * excess[i]));
            average += tilted.shares[i] * excess[i];
        }
        (average > 0 ? low : high) = multiplier;
    }
    return tilted;
}

Distribution likeliest_for_logistic_elo(const Distribution& seen, double elo) {
    const double score = 1 / (1 + std::pow(10, -elo / 400));
    PerResult excess = Distribution::kScores;
    for (double& value : excess) {
        value -= score;
    }
    return likeliest_with(seen, excess).value_or(seen);
}

/// The constraint involves the standard deviation, so it is made linear around a guess, and the
/// answer is the next guess.
Distribution likeliest_for_normalized_elo(const Distribution& seen, double elo) {
    const double target = std::numbers::sqrt2 * elo / kNormalizedEloScale;
    Distribution guess{{0.2, 0.2, 0.2, 0.2, 0.2}};
    double aim = target;
    for (int step = 0; step < 40; ++step) {
        const double mean = guess.mean();
        const double deviation = std::sqrt(guess.variance());
        PerResult excess = Distribution::kScores;
        for (double& value : excess) {
            const double distance = (value - mean) / deviation;
            value -= 0.5 + (aim * deviation * (1 + (distance * distance)) / 2);
        }
        const std::optional<Distribution> next = likeliest_with(seen, excess);
        // A target too far from the guess is approached in stages.
        aim = next ? target : std::midpoint(aim, (mean - 0.5) / deviation);
        guess = next.value_or(guess);
    }
    return guess;
}

}  // namespace

std::string_view name_of(Sprt::Model model) {
    return model == Sprt::Model::Normalized ? "normalized" : "logistic";
}

Sprt Sprt::parse(std::string_view text) {
    Sprt sprt;
    clients::read_key_values(
        text, {{"elo0", clients::real_into(sprt.elo0, -1000, 1000)},
               {"elo1", clients::real_into(sprt.elo1, -1000, 1000)},
               {"alpha", clients::real_into(sprt.alpha, 1e-9, 0.49)},
               {"beta", clients::real_into(sprt.beta, 1e-9, 0.49)},
               {"model", clients::choice_into<Model>(sprt.model, {"normalized", "logistic"})}});
    if (sprt.elo0 >= sprt.elo1) {
        refuse("elo0 ({}) must be below elo1 ({})", sprt.elo0, sprt.elo1);
    }
    return sprt;
}

std::string Sprt::text() const {
    return fmt::format("elo0={} elo1={} alpha={} beta={} model={}", elo0, elo1, alpha, beta,
                       name_of(model));
}

double Sprt::llr(const Pentanomial& pairs) const {
    if (pairs == Pentanomial{}) {
        return 0;
    }
    // A result that has not been seen must stay possible.
    PerResult counts{};
    std::ranges::transform(pairs, counts.begin(),
                           [](std::uint64_t n) { return n == 0 ? 0.001 : static_cast<double>(n); });
    const double total = std::accumulate(counts.begin(), counts.end(), 0.0);
    Distribution seen;
    std::ranges::transform(counts, seen.shares.begin(), [total](double n) { return n / total; });

    const auto likeliest =
        model == Model::Normalized ? likeliest_for_normalized_elo : likeliest_for_logistic_elo;
    const Distribution under_h0 = likeliest(seen, elo0);
    const Distribution under_h1 = likeliest(seen, elo1);
    double ratio = 0;
    for (std::size_t i = 0; i < counts.size(); ++i) {
        ratio += counts[i] * std::log(under_h1.shares[i] / under_h0.shares[i]);
    }
    return std::isfinite(ratio) ? ratio : 0;
}

double Sprt::lower_bound() const {
    return std::log(beta / (1 - alpha));
}

double Sprt::upper_bound() const {
    return std::log((1 - beta) / alpha);
}

Sprt::Decision Sprt::decide(const Pentanomial& pairs) const {
    const double ratio = llr(pairs);
    if (ratio >= upper_bound()) {
        return Decision::H1;
    }
    return ratio <= lower_bound() ? Decision::H0 : Decision::Open;
}

}  // namespace chuhe::match
