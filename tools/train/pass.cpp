#include "tools/train/pass.h"

#include <algorithm>

namespace chuhe::train {
namespace {

[[gnu::always_inline]] inline void for_each_view(auto visit) {
#pragma GCC unroll 4
    for (std::size_t view = 0; view < kViews; ++view) {
        visit(view);
    }
}

}  // namespace

void Pass::begin(std::span<const Sample> samples) {
    heads_.clear();
    rows_.clear();
    // The heads point into this, so it must not move.
    rows_.reserve(samples.size() * Sample::kMostRows);
    for (const Sample& sample : samples) {
        const auto used = std::span{sample.rows}.first(
            model_.shape().has_relations ? sample.row_count : sample.piece_count);
        const auto first = rows_.insert(rows_.end(), used.begin(), used.end());
        heads_.push_back({{first, rows_.end()}, sample.bucket, sample.target});
    }
    std::array<bool, rows::kEnd / kViews> is_used{};
    for (const std::size_t row : rows_) {
        is_used[row / kViews] = true;
    }
    used_groups_.clear();
    std::ranges::copy_if(
        rows::groups(model_.shape()), std::back_inserter(used_groups_),
        [&](rows::Group group) { return group.factors == 0 || is_used[group.first / kViews]; });
    shares_.resize(model_.strip_count() * samples.size());
    clamped_.resize(std::max(clamped_.size(), shares_.size()));
}

[[gnu::flatten]] void Pass::forward(std::size_t strip, Strip scratch) {
    const std::span<const Lanes> weights = model_.strip(strip);
    for (const rows::Group group : used_groups_) {
        for_each_view([&](std::size_t view) {
            scratch[group.first + view] = Model::weights_of(weights, group, view);
        });
    }
    std::size_t place = strip * heads_.size();
    for (const Head& head : heads_) {
        Clamped sums;
        for_each_view([&](std::size_t view) { sums[view] = weights[rows::kBias]; });
        for (const std::size_t row : head.rows) {
            for_each_view([&](std::size_t view) { sums[view] += scratch[row ^ view]; });
        }
        Lanes total;
        for_each_view([&](std::size_t view) {
            const Lanes clamped = sums[view].clamped(0, 1);
            clamped_[place][view] = clamped;
            total += clamped * clamped * weights[rows::output(head.bucket, view / kBlackView)];
        });
        shares_[place++] = total.sum();
    }
}

double Pass::finish() {
    double loss = 0;
    for (std::size_t sample = 0; sample < heads_.size(); ++sample) {
        Head& head = heads_[sample];
        head.output = model_.at(rows::kOutputBias, head.bucket);
        for (std::size_t place = sample; place < shares_.size(); place += heads_.size()) {
            head.output += shares_[place];
        }
        const float expected = sigmoid(head.output);
        const float error = expected - head.target;
        head.slope = 2 * error * expected * (1 - expected);
        loss += error * error;
    }
    return loss;
}

[[gnu::flatten]] void Pass::backward(std::size_t strip, Strip gradient) const {
    std::ranges::fill(gradient.first(std::min(gradient.size(), rows::kFirstRelation)), Lanes{});
    for (const rows::Group group : used_groups_) {
        std::ranges::fill(gradient.subspan(group.first, kViews), Lanes{});
    }

    const std::span<const Lanes> weights = model_.strip(strip);
    const Clamped* clamped = &clamped_[strip * heads_.size()];
    for (const Head& head : heads_) {
        Clamped slopes;
        for_each_view([&](std::size_t view) {
            const std::size_t output = rows::output(head.bucket, view / kBlackView);
            const Lanes active = (*clamped)[view];
            gradient[output] += active * active * head.slope;
            const auto unless_full = [](simd::Floats x) {
                return xsimd::select(x < simd::Floats(1.0F), x, simd::Floats(0.0F));
            };
            slopes[view] = Lanes::of(unless_full, active) * weights[output] * (2 * head.slope);
        });
        gradient[rows::kBias] += (slopes[0] + slopes[1]) + (slopes[2] + slopes[3]);
        for (const std::size_t row : head.rows) {
            for_each_view([&](std::size_t view) { gradient[row ^ view] += slopes[view]; });
        }
        if (strip == 0) {
            gradient[rows::kOutputBias][head.bucket] += head.slope;
        }
        ++clamped;
    }

    for (const rows::Group group : used_groups_) {
        for (std::size_t view = 0; view < kViews; view += kBlackView) {
            Lanes* const pair = &gradient[group.first + view];
            const Lanes both = pair[0] + pair[kMirroredView];
            if (group.factors != 0) {
                gradient[group.factor(view)] += both;
            }
            if (group.is_central) {
                pair[0] = pair[kMirroredView] = both;
            }
        }
    }
}

}  // namespace chuhe::train
