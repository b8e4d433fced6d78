#include "tools/train/learner.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "support/crew.h"

namespace chuhe::train {
namespace {

/// Some weights move at a multiple of the rate: those that lie near the output, where each one
/// counts for less than a row that is summed into every neuron.
constexpr float kBucketPace = 4;
constexpr float kFirstLaterPace = 4;
constexpr float kTailPace = 10;

void smooth(Strip weights, float share) {
    for_each_placement([&](Piece piece, Square square) {
        // From Black's end for Black, so that the two sides are treated alike.
        const int ahead = piece.colour() == Colour::Red ? 1 : -1;
        for (const auto& [file, rank] : {std::pair{square.file() + 1, square.rank()},
                                         {square.file(), square.rank() + ahead}}) {
            if (Square::exists(file, rank) && can_stand_on(piece, {file, rank})) {
                Lanes& here = weights[rows::piece(piece, square)];
                Lanes& there = weights[rows::piece(piece, {file, rank})];
                const Lanes shift = (there - here) * share;
                here += shift;
                there = there - shift;
            }
        }
    });
    for_each_placement([&](Piece piece, Square square) {
        if (const std::size_t row = rows::piece(piece, square); square == square.mirrored()) {
            weights[row ^ kMirroredView] = weights[row];
        }
    });
}

}  // namespace

Learner::Learner(Checkpoint& state, int threads)
    : state_{state},
      pass_{state.model},
      threads_{std::min(static_cast<std::size_t>(threads), state.model.strip_count())},
      scratch_(threads_ * state.model.row_count()) {}

void Learner::for_each_strip(const std::function<void(std::size_t strip, Strip scratch)>& work) {
    // A strip always goes to the same thread, whose cache may still hold it.
    Crew{static_cast<int>(threads_)}.run([&](const Crew::Member& member) {
        const std::size_t row_count = state_.model.row_count();
        for (std::size_t strip = member.number; strip < state_.model.strip_count();
             strip += threads_) {
            work(strip, std::span{scratch_}.subspan(member.number * row_count, row_count));
        }
    });
}

double Learner::measure(std::span<const Sample> samples) {
    pass_.begin(samples);
    for_each_strip([this](std::size_t strip, Strip scratch) { pass_.forward(strip, scratch); });
    return pass_.finish();
}

double Learner::learn(std::span<const Sample> samples, StepSize size) {
    const double loss = measure(samples);
    ++state_.steps;
    for_each_strip([&](std::size_t strip, Strip gradient) {
        pass_.backward(strip, gradient);
        take_adam_step(strip, gradient, size);
        if (size.smoothing > 0) {
            smooth(state_.model.strip(strip), size.smoothing);
        }
    });
    return loss;
}

/// A group that no sample had is left alone, averages and all.
[[gnu::flatten]] void Learner::take_adam_step(std::size_t strip, std::span<const Lanes> gradient,
                                              StepSize size) {
    constexpr float kMomentumKept = 0.9F;
    constexpr float kVarianceKept = 0.999F;
    constexpr float kWeightDecay = 0.01F;

    const float rate = size.rate;
    const auto steps = static_cast<float>(state_.steps);
    // The averages start at zero, and are too small until they have seen enough steps.
    const float step =
        rate * std::sqrt(1 - std::pow(kVarianceKept, steps)) / (1 - std::pow(kMomentumKept, steps));
    const Strip weights = state_.model.strip(strip);
    const Strip momenta = state_.momentum.strip(strip);
    const Strip variances = state_.variance.strip(strip);
    const auto move_rows = [&](std::size_t first, std::size_t count, float decay, float pace = 1) {
        const float limit = state_.model.limit_of(first);
        for (std::size_t row = first; row < first + count; ++row) {
            // Not zero: the averages of an unused weight would decay into slow denormal numbers.
            const Lanes slope = gradient[row] + Lanes{1e-12F};
            const Lanes momentum = slope + ((momenta[row] - slope) * kMomentumKept);
            const Lanes square = slope * slope;
            const Lanes variance = square + ((variances[row] - square) * kVarianceKept);
            momenta[row] = momentum;
            variances[row] = variance;
            const Lanes direction = Lanes::of(
                [](auto m, auto v) { return m / (xsimd::sqrt(v) + 1e-4F); }, momentum, variance);
            weights[row] =
                ((weights[row] * (1 - (pace * rate * decay))) - (direction * (pace * step)))
                    .clamped(-limit, limit);
        }
    };
    const NetworkShape shape = state_.model.shape();
    move_rows(rows::kBias, 1, kWeightDecay);
    move_rows(rows::kOutputBias, strip == 0 ? 1 : 0, kWeightDecay);
    move_rows(rows::kFirstPhase, rows::kFirstPiece - rows::kFirstPhase, kWeightDecay);
    if (shape.has_later_layers) {
        move_rows(rows::kFirstLater, rows::kFirstTail - rows::kFirstLater, kWeightDecay,
                  kFirstLaterPace);
        move_rows(rows::kFirstTail, strip == 0 ? rows::kFirstFactor - rows::kFirstTail : 0,
                  kWeightDecay, kTailPace);
    }
    if (shape.has_relations) {
        move_rows(rows::kFirstFactor, rows::kFirstRelation - rows::kFirstFactor, kWeightDecay);
    }
    for (const rows::Group group : pass_.used_groups()) {
        const bool is_bucket = group.first >= rows::kFirstOutput && group.first < rows::kFirstLater;
        move_rows(group.first, kViews, group.has_factors() ? size.relation_decay : kWeightDecay,
                  is_bucket ? kBucketPace : 1);
    }
}

}  // namespace chuhe::train
