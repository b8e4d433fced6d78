#include "tools/match/tuner.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "support/mapped.h"
#include "support/random.h"
#include "support/refuse.h"
#include "support/text.h"
#include "tools/match/openings.h"
#include "tools/match/scorecard.h"

namespace chuhe::match {
namespace {

// Spall's exponents, by which the rate and the step fall, and the share of the run by which the
// rate's fall is put off. OpenBench and fishtest use the same.
constexpr double kAlpha = 0.602;
constexpr double kGamma = 0.101;
constexpr double kDelay = 0.1;

constexpr std::uint64_t kWaypoints = 400;

/// The customary 0.002 suits 20,000 pairs or more. A shorter run would hardly leave its start.
double usual_rate(std::uint64_t pairs) {
    return std::clamp(40 / static_cast<double>(pairs), 0.002, 0.1);
}

}  // namespace

Tuner::Tuner(std::vector<Parameter> parameters, Length length, std::uint64_t seed)
    : parameters_{std::move(parameters)}, length_{length}, seed_{seed}, recent_(1) {
    for (Parameter& parameter : parameters_) {
        const auto is_namesake = [&parameter](const Parameter& other) {
            return equals_ignoring_case(other.name, parameter.name);
        };
        if (std::ranges::count_if(parameters_, is_namesake) > 1) {
            refuse("parameter {} is given twice", in_quotes(parameter.name));
        }
        parameter.rate = parameter.rate.value_or(usual_rate(length.pairs));
        recent_.back().push_back(parameter.start);
    }
    course_.push_back({0, values()});
}

std::map<std::string, std::string> Tuner::settings() const {
    std::map<std::string, std::string> all{
        {"length",
         fmt::format("{} pairs, {} to an iteration", length_.pairs, length_.pairs_per_iteration)}};
    for (std::size_t number = 0; const Parameter& parameter : parameters_) {
        all[fmt::format("parameter {}", ++number)] = fmt::format(
            "{}, {}, {}, {}, {}, {}, {}", parameter.name, parameter.is_whole ? "int" : "float",
            parameter.start, parameter.min, parameter.max, parameter.step, *parameter.rate);
    }
    return all;
}

std::vector<Tuner::Probe> Tuner::probes_of(std::uint64_t pair) const {
    const auto iteration_of = [this](std::uint64_t pairs) {
        return static_cast<double>(pairs) / static_cast<double>(length_.pairs_per_iteration);
    };
    const double now = 1 + iteration_of(pair);
    const double last = std::max(iteration_of(length_.pairs), 1.0);
    const double step_factor = std::pow(last / now, kGamma);
    const double rate_factor = std::pow(((kDelay * last) + last) / ((kDelay * last) + now), kAlpha);

    Random random{seed_of_round(~seed_, pair)};
    return mapped(parameters_, [&](const Parameter& parameter) -> Probe {
        constexpr std::size_t kDitherSteps = 1 << 20;
        // Under a half, both seats could get the same whole number.
        const double step = std::max(parameter.step * step_factor, parameter.is_whole ? 0.5 : 0);
        const double side = random.below(2) == 0 ? 1 : -1;
        return {
            .offset = side * step,
            .gain = side * *parameter.rate * rate_factor * parameter.step * parameter.step / step,
            .dither = static_cast<double>(random.below(kDitherSteps)) / kDitherSteps};
    });
}

std::array<clients::OptionValues, 2> Tuner::options_for(const Fixture& fixture,
                                                        const std::stop_token& stop) {
    const std::uint64_t pair = fixture.encounter;
    const std::uint64_t basis = pair - std::min(pair, length_.pairs_per_iteration - 1);
    std::unique_lock lock{mutex_};
    if (!learned_.wait(lock, stop, [&] { return games_ / 2 >= basis; })) {
        throw clients::Interrupted{};
    }
    const Values& centre = recent_.at(recent_.size() - 1 - ((games_ / 2) - basis));
    const std::vector<Probe> probes = probes_of(pair);

    std::array<clients::OptionValues, 2> options;
    for (std::size_t colour = 0; colour < options.size(); ++colour) {
        for (std::size_t i = 0; i < parameters_.size(); ++i) {
            const Parameter& parameter = parameters_[i];
            double value =
                centre[i] + (fixture.seats[colour] == 0 ? probes[i].offset : -probes[i].offset);
            value = parameter.is_whole ? std::floor(value + probes[i].dither) : value;
            options[colour][parameter.name] =
                parameter.text_of(std::clamp(value, parameter.min, parameter.max));
        }
    }
    return options;
}

void Tuner::add(const GameResult& game) {
    const std::scoped_lock lock{mutex_};
    if (game.fixture.number != games_) {
        return;
    }
    ++games_;
    const int red_surplus = static_cast<int>(red_half_points(game.result)) - 1;
    if (!game.fixture.swapped) {
        surplus_ = red_surplus;
        return;
    }
    surplus_ -= red_surplus;
    Values next = values();
    const std::vector<Probe> probes = probes_of(game.fixture.encounter);
    for (std::size_t i = 0; i < next.size(); ++i) {
        next[i] = std::clamp(next[i] + (surplus_ * probes[i].gain), parameters_[i].min,
                             parameters_[i].max);
    }
    recent_.push_back(std::move(next));
    if (recent_.size() > length_.pairs_per_iteration) {
        recent_.pop_front();
    }
    if (games_ / 2 % (1 + (length_.pairs / kWaypoints)) == 0) {
        course_.push_back({games_ / 2, values()});
    }
    learned_.notify_all();
}

std::vector<Tuner::Waypoint> Tuner::course() const {
    std::vector<Waypoint> all = course_;
    if (all.back().pairs != games_ / 2) {
        all.push_back({games_ / 2, values()});
    }
    return all;
}

}  // namespace chuhe::match
