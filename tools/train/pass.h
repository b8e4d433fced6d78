// The forward and backward passes over a batch of samples.
#pragma once

#include <array>
#include <cstddef>
#include <memory_resource>
#include <span>
#include <vector>

#include "tools/train/model.h"
#include "tools/train/sample.h"

namespace chuhe::train {

/// Call begin(), then forward() for every strip, then finish(), and then backward() for any strip.
/// Different strips may be on different threads, each with a scratch strip of its own.
class Pass {
public:
    /// `model` must outlive the pass.
    explicit Pass(const Model& model) : model_{model} {}

    void begin(std::span<const Sample> samples);
    void forward(std::size_t strip, Strip scratch);
    /// Returns the sum of the losses: the squared errors of the expected scores.
    double finish();
    /// Sets the gradient of that sum in the rows of used_groups() and in all that are in no group.
    void backward(std::size_t strip, Strip gradient) const;

    /// The pieces' factors, and the groups that any sample has.
    [[nodiscard]] std::span<const rows::Group> used_groups() const { return used_groups_; }
    /// In units of kPointsPerLogit, for the side to move.
    [[nodiscard]] float output(std::size_t sample) const { return heads_[sample].output; }

private:
    /// All of a sample but its rows, which are packed together since each strip reads them again.
    struct Head {
        std::span<const std::uint16_t> pieces;
        std::span<const std::uint16_t> relations;
        std::array<std::uint16_t, kViews> tables;
        OutputBucket bucket;
        float target = 0;
        float output = 0;
        /// The slope of the loss by the output, and by the sums of the first later layer.
        float slope = 0;
        Lanes later_slopes{};
    };
    /// The sums of each view, clamped to between 0 and 1. SCReLU is the square of this.
    using Clamped = std::array<Lanes, kViews>;

    const Model& model_;
    std::vector<Head> heads_;
    std::vector<std::uint16_t> rows_;
    std::vector<rows::Group> used_groups_;
    /// These three are by strip, and then by sample.
    std::pmr::vector<Clamped> clamped_;
    std::vector<float> shares_;
    std::pmr::vector<Lanes> later_shares_;
    std::vector<Lanes> tail_gradient_{Network::kPhases * rows::kTailRows};
};

}  // namespace chuhe::train
