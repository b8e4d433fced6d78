#include "tools/match/ratings.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <numeric>
#include <tuple>
#include <utility>

namespace chuhe::match {
namespace {

/// A number for each engine of a group. A strength is in units of the natural logarithm of the
/// odds.
using Column = std::vector<double>;

double dot(const Column& a, const Column& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

void add_scaled(Column& sum, double factor, const Column& column) {
    for (std::size_t i = 0; i < sum.size(); ++i) {
        sum[i] += factor * column[i];
    }
}

void centre(Column& column) {
    const double mean =
        std::reduce(column.begin(), column.end()) / static_cast<double>(column.size());
    for (double& value : column) {
        value -= mean;
    }
}

/// All that two engines have played.
struct Meeting {
    std::size_t first = 0;
    std::size_t second = 0;
    const Scoreline* tally = nullptr;
    /// Imagined games, half won and half lost, which keep a clean sweep finite.
    double prior = 0;

    /// At the present strengths: the points that the first has beyond those expected, how fast
    /// they fall as its lead grows, and their variance.
    double surplus = 0;
    double slope = 0;
    double variance = 0;

    void expect(double lead) {
        const double share = 1 / (1 + std::exp(-lead));
        surplus = slope = variance = 0;
        // A pair is one observation, since its two games are not independent.
        const auto observe = [&](double times, double games, double points) {
            const double miss = points - (games * share);
            surplus += times * miss;
            slope += times * games * share * (1 - share);
            variance += times * miss * miss;
        };
        for (double points = 0; const std::uint64_t times : tally->pairs) {
            observe(static_cast<double>(times), 2, std::exchange(points, points + 0.5));
        }
        for (double points = 0; const std::uint64_t times : tally->singles) {
            observe(static_cast<double>(times), 1, std::exchange(points, points + 0.5));
        }
        observe(prior / 2, 1, 0);
        observe(prior / 2, 1, 1);
    }
};

/// Engines that are all linked by games, fitted by Newton's method.
class GroupFit {
public:
    GroupFit(std::size_t engines, std::vector<Meeting> meetings)
        : meetings_{std::move(meetings)}, strengths_(engines) {
        Column opponents(engines);
        for (const Meeting& meeting : meetings_) {
            ++opponents[meeting.first];
            ++opponents[meeting.second];
        }
        // Half a game for each engine is about what offsets the bias of a small sample.
        for (Meeting& meeting : meetings_) {
            meeting.prior = (0.5 / opponents[meeting.first]) + (0.5 / opponents[meeting.second]);
        }
        constexpr int kMostSteps = 500;
        for (int step = 0; step < kMostSteps && improve() > 1e-9; ++step) {
        }
    }

    [[nodiscard]] double strength(std::size_t engine) const { return strengths_[engine]; }

    /// It rests on the spread that the results really have, so draws narrow it.
    [[nodiscard]] double standard_error(std::size_t engine) const {
        Column against_mean(strengths_.size());
        against_mean[engine] = 1;
        const Column pull = solve(std::move(against_mean), 1e-3);
        double variance = 0;
        for (const Meeting& meeting : meetings_) {
            const double weight = pull[meeting.first] - pull[meeting.second];
            variance += weight * weight * meeting.variance;
        }
        return std::sqrt(variance);
    }

private:
    /// Returns the largest change of a lead that the step called for.
    double improve() {
        Column surplus(strengths_.size());
        slopes_.assign(strengths_.size(), 0);
        for (Meeting& meeting : meetings_) {
            meeting.expect(strengths_[meeting.first] - strengths_[meeting.second]);
            surplus[meeting.first] += meeting.surplus;
            surplus[meeting.second] -= meeting.surplus;
            slopes_[meeting.first] += meeting.slope;
            slopes_[meeting.second] += meeting.slope;
        }
        const Column step = solve(std::move(surplus), 1e-8);
        double largest = 0;
        for (const Meeting& meeting : meetings_) {
            largest = std::max(largest, std::abs(step[meeting.first] - step[meeting.second]));
        }
        // Over a longer way the curve bends too much for its slope to be a guide.
        add_scaled(strengths_, 1 / std::max(largest, 1.0), step);
        return largest;
    }

    /// The points that each engine would gain by this change of the strengths.
    [[nodiscard]] Column gains_from(const Column& change) const {
        Column gains(change.size());
        for (const Meeting& meeting : meetings_) {
            const double gain = meeting.slope * (change[meeting.first] - change[meeting.second]);
            gains[meeting.first] += gain;
            gains[meeting.second] -= gain;
        }
        return gains;
    }

    /// The change, with a mean of zero, that would bring these gains. Conjugate gradients need no
    /// square matrix, which a list of thousands of players would make slow.
    [[nodiscard]] Column solve(Column wanted, double tolerance) const {
        centre(wanted);
        const auto scaled = [this](Column column) {
            std::ranges::transform(column, slopes_, column.begin(), std::divides{});
            return column;
        };
        Column change(wanted.size());
        Column direction = scaled(wanted);
        double left = dot(wanted, direction);
        const double enough = std::max(left * tolerance * tolerance, 1e-30);
        for (std::size_t step = 0; step < 10 * wanted.size() && left > enough; ++step) {
            const Column gains = gains_from(direction);
            const double length = left / dot(direction, gains);
            add_scaled(change, length, direction);
            add_scaled(wanted, -length, gains);
            centre(wanted);
            Column next = scaled(wanted);
            const double was_left = std::exchange(left, dot(wanted, next));
            add_scaled(next, left / was_left, direction);
            direction = std::move(next);
        }
        centre(change);
        return change;
    }

    std::vector<Meeting> meetings_;
    Column strengths_;
    /// The sum of the slopes of each engine's meetings.
    Column slopes_;
};

/// The largest first.
std::vector<std::vector<std::size_t>> groups_of(const Scorecard& scorecard, std::size_t engines) {
    std::vector<std::vector<std::size_t>> opponents(engines);
    for (const auto& [pairing, tally] : scorecard.pairings()) {
        opponents[pairing[0]].push_back(pairing[1]);
        opponents[pairing[1]].push_back(pairing[0]);
    }
    std::vector<std::vector<std::size_t>> groups;
    std::vector<bool> is_placed(engines);
    for (std::size_t founder = 0; founder < engines; ++founder) {
        if (is_placed[founder]) {
            continue;
        }
        std::vector<std::size_t>& group = groups.emplace_back(1, founder);
        is_placed[founder] = true;
        for (std::size_t next = 0; next < group.size(); ++next) {
            for (const std::size_t opponent : opponents[group[next]]) {
                if (!is_placed[opponent]) {
                    is_placed[opponent] = true;
                    group.push_back(opponent);
                }
            }
        }
    }
    std::ranges::stable_sort(groups, std::greater{},
                             [](const auto& group) { return group.size(); });
    return groups;
}

}  // namespace

std::vector<Rating> fit_ratings(const Scorecard& scorecard, std::size_t engines,
                                const std::stop_token& stop) {
    constexpr double kEloInStrength = 400 / std::numbers::ln10;
    const std::vector<std::vector<std::size_t>> groups = groups_of(scorecard, engines);
    std::vector<Rating> ratings(engines);
    std::vector<std::size_t> place_in_group(engines);
    for (std::size_t group = 0; group < groups.size(); ++group) {
        for (std::size_t place = 0; const std::size_t engine : groups[group]) {
            ratings[engine] = {.engine = engine, .group = group};
            place_in_group[engine] = place++;
        }
    }
    std::vector<std::vector<Meeting>> meetings(groups.size());
    for (const auto& [pairing, tally] : scorecard.pairings()) {
        const auto [first, second] = pairing;
        meetings[ratings[first].group].push_back(
            {place_in_group[first], place_in_group[second], &tally});
        ratings[first].total += tally;
        ratings[second].total += tally.reversed();
    }
    for (std::size_t group = 0; group < groups.size() && groups[group].size() > 1; ++group) {
        const GroupFit fit{groups[group].size(), std::move(meetings[group])};
        for (const std::size_t engine : groups[group]) {
            if (stop.stop_requested()) {
                break;
            }
            const std::size_t place = place_in_group[engine];
            // Rounded, so that equal results tie exactly, and zero has no sign.
            ratings[engine].elo =
                (std::round(kEloInStrength * fit.strength(place) * 1e4) / 1e4) + 0.0;
            ratings[engine].error = kEloInStrength * kDeviationsFor95 * fit.standard_error(place);
        }
    }
    std::ranges::sort(ratings, {}, [](const Rating& rating) {
        return std::tuple{rating.group, -rating.elo, rating.engine};
    });
    return ratings;
}

}  // namespace chuhe::match
