#include "tools/train/pass.h"

#include <algorithm>

#include "tools/train/tail.h"

namespace chuhe::train {
namespace {

/// What the sum of two views' clamped sums is multiplied by, to give the later layers' input.
constexpr float kMean = float{Network::kHiddenOne} / (4 << LaterLayers::kByteBits);

[[gnu::always_inline]] inline void for_each_view(auto visit) {
#pragma GCC unroll 4
    for (std::size_t view = 0; view < kViews; ++view) {
        visit(view);
    }
}

/// Calls `visit(view, row)` for each row in each view's sum.
[[gnu::always_inline]] inline void for_each_row(const auto& head, auto visit) {
    const std::array<std::uint16_t, kViews> tables = head.tables;
    for (const std::size_t row : head.pieces) {
        for_each_view([&](std::size_t view) { visit(view, tables[view] + (row ^ view)); });
    }
    for (const std::size_t row : head.relations) {
        for_each_view([&](std::size_t view) { visit(view, row ^ view); });
    }
}

Lanes mean_of(const std::array<Lanes, kViews>& clamped, std::size_t side) {
    return (clamped[side * kBlackView] + clamped[(side * kBlackView) + kMirroredView]) * kMean;
}

}  // namespace

void Pass::begin(std::span<const Sample> samples) {
    heads_.clear();
    rows_.clear();
    // The heads point into this, so it must not move.
    rows_.reserve(samples.size() * Sample::kMostRows);
    std::array<bool, rows::kEnd / kViews> is_used{};
    for (const Sample& sample : samples) {
        const auto used = std::span{sample.rows}.first(
            model_.shape().has_relations ? sample.row_count : sample.piece_count);
        const auto first = rows_.insert(rows_.end(), used.begin(), used.end());
        const auto middle = first + sample.piece_count;
        const auto tables =
            model_.shape().has_general_tables ? sample.tables : decltype(sample.tables){};
        heads_.push_back(
            {{first, middle}, {middle, rows_.end()}, tables, sample.bucket, sample.target});
        is_used[rows::output(sample.bucket, 0) / kViews] = true;
        for_each_row(heads_.back(),
                     [&](std::size_t /*view*/, std::size_t row) { is_used[row / kViews] = true; });
    }
    used_groups_.clear();
    std::ranges::copy_if(
        rows::groups(model_.shape()), std::back_inserter(used_groups_),
        [&](rows::Group group) { return !group.has_factors() || is_used[group.first / kViews]; });
    shares_.resize(model_.strip_count() * samples.size());
    clamped_.resize(std::max(clamped_.size(), shares_.size()));
    later_shares_.resize(clamped_.size());
}

[[gnu::flatten]] void Pass::forward(std::size_t strip, Strip scratch) {
    const std::span<const Lanes> weights = model_.strip(strip);
    for (const rows::Group group : used_groups_) {
        model_.add_factors(strip, group, scratch);
    }
    // Transposed, the first later layer has a lane for each of its own neurons.
    for (std::size_t row = 0; row < rows::kFirstTail - rows::kFirstLater; ++row) {
        const std::size_t neuron = row % Lanes::kCount;
        for (std::size_t lane = 0; lane < Lanes::kCount; ++lane) {
            scratch[rows::kFirstLater + row - neuron + lane][neuron] =
                weights[rows::kFirstLater + row][lane];
        }
    }
    std::size_t place = strip * heads_.size();
    for (const Head& head : heads_) {
        Clamped sums;
        for_each_view([&](std::size_t view) { sums[view] = weights[rows::kBias]; });
        for_each_row(head, [&](std::size_t view, std::size_t row) { sums[view] += scratch[row]; });
        Lanes total;
        for_each_view([&](std::size_t view) {
            const Lanes clamped = sums[view].clamped(0, 1);
            clamped_[place][view] = clamped;
            total += clamped * clamped * scratch[rows::output(head.bucket, view / kBlackView)];
        });
        std::array<Lanes, 2> later;
        const std::array means{mean_of(clamped_[place], 0), mean_of(clamped_[place], 1)};
        const Lanes* const own = &scratch[rows::later(head.bucket.phase(), 0)];
#pragma GCC unroll 16
        for (std::size_t lane = 0; lane < Lanes::kCount; ++lane) {
            later[0] += own[lane] * means[0][lane];
            later[1] += own[Lanes::kCount + lane] * means[1][lane];
        }
        later_shares_[place] = later[0] + later[1];
        shares_[place++] = total.sum();
    }
}

[[gnu::flatten]] double Pass::finish() {
    std::ranges::fill(tail_gradient_, Lanes{});
    double loss = 0;
    for (std::size_t sample = 0; sample < heads_.size(); ++sample) {
        Head& head = heads_[sample];
        const std::size_t phase = head.bucket.phase();
        head.output = model_.at(rows::kOutputBias, phase);
        Lanes later;
        for (std::size_t place = sample; place < shares_.size(); place += heads_.size()) {
            head.output += shares_[place];
            later += later_shares_[place];
        }
        Tail tail;
        const auto weights = model_.strip(0).subspan(rows::tail(phase));
        head.output += tail.forward(weights, later);

        const float expected = sigmoid(head.output);
        const float error = expected - head.target;
        head.slope = 2 * error * expected * (1 - expected);
        loss += error * error;
        head.later_slopes = tail.backward(
            weights, std::span{tail_gradient_}.subspan(phase * rows::kTailRows), head.slope);
    }
    return loss;
}

[[gnu::flatten]] void Pass::backward(std::size_t strip, Strip gradient) const {
    std::ranges::fill(gradient.first(std::min(gradient.size(), rows::kFirstRelation)), Lanes{});
    for (const rows::Group group : used_groups_) {
        std::ranges::fill(gradient.subspan(group.first, kViews), Lanes{});
    }
    if (strip == 0) {
        std::ranges::copy(tail_gradient_, &gradient[rows::kFirstTail]);
    }

    const std::span<const Lanes> weights = model_.strip(strip);
    const Clamped* clamped = &clamped_[strip * heads_.size()];
    for (const Head& head : heads_) {
        const std::size_t phase = head.bucket.phase();
        std::array<Lanes, 2> mean_slopes;
        for (std::size_t side = 0; side < 2; ++side) {
            const Lanes mean = mean_of(*clamped, side);
            Lanes slopes;
#pragma GCC unroll 16
            for (std::size_t neuron = 0; neuron < LaterLayers::kFirstNeurons; ++neuron) {
                const std::size_t row = rows::later(phase, side) + neuron;
                gradient[row] += mean * head.later_slopes[neuron];
                slopes += weights[row] * head.later_slopes[neuron];
            }
            mean_slopes[side] = slopes * kMean;
        }
        Clamped slopes;
        for_each_view([&](std::size_t view) {
            const std::size_t side = view / kBlackView;
            const std::size_t output = rows::output(head.bucket, side);
            const Lanes active = (*clamped)[view];
            gradient[output] += active * active * head.slope;
            const Lanes weight = weights[output] + weights[rows::phase(phase, side)];
            slopes[view] =
                ((active * weight * (2 * head.slope)) + mean_slopes[side]).unless_clamped(active);
        });
        gradient[rows::kBias] += (slopes[0] + slopes[1]) + (slopes[2] + slopes[3]);
        for_each_row(head,
                     [&](std::size_t view, std::size_t row) { gradient[row] += slopes[view]; });
        if (strip == 0) {
            gradient[rows::kOutputBias][phase] += head.slope;
        }
        ++clamped;
    }

    for (const rows::Group group : used_groups_) {
        Lanes* const own = &gradient[group.first];
        for_each_view([&](std::size_t view) { gradient[group.factors[view]] += own[view]; });
        for (std::size_t view = 0; group.is_central && view < kViews; view += kBlackView) {
            own[view] = own[view + kMirroredView] += own[view];
        }
    }
}

}  // namespace chuhe::train
