#pragma once

#include <cstddef>
#include <functional>
#include <memory_resource>
#include <span>
#include <vector>

#include "tools/train/checkpoint.h"
#include "tools/train/pass.h"

namespace chuhe::train {

struct StepSize {
    float rate = 0;
    /// How far the rows of a piece on neighbouring points move toward each other. A point where the
    /// piece is seldom seen then takes after those around it, instead of learning the accidents of
    /// a few games.
    float smoothing = 0;
    /// The weight decay of a row that has a factor. It keeps a new one near its factor until the
    /// games show that it differs, but it also wears away what earlier games have shown.
    float relation_decay = 1;
};

/// Improves a checkpoint's model with AdamW. The threads share out the strips, so their number does
/// not change the result.
class Learner {
public:
    /// `state` must outlive the learner.
    Learner(Checkpoint& state, int threads);

    /// Both return the sum of the samples' losses, as they were before any step.
    double measure(std::span<const Sample> samples);
    double learn(std::span<const Sample> samples, StepSize size);

private:
    void for_each_strip(const std::function<void(std::size_t strip, Strip scratch)>& work);
    void take_adam_step(std::size_t strip, std::span<const Lanes> gradient, StepSize size);

    Checkpoint& state_;
    Pass pass_;
    std::size_t threads_;
    std::pmr::vector<Lanes> scratch_;
};

}  // namespace chuhe::train
