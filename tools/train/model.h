// The network in floating point, as it is trained.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "eval/network.h"
#include "tools/train/sample.h"

namespace chuhe::train {

/// The weights, or anything else with a number for each weight: a gradient, or a running average.
///
/// It holds one neuron of each of the network's mirrored pairs, and applies it to four
/// perspectives: each side's, plain and mirrored.
class Model {
public:
    static constexpr std::size_t kNeurons = Network::kNeurons;

    /// A row for each placement, the bias, two rows of output weights for each bucket, and a last
    /// one that starts with the buckets' output biases.
    static constexpr std::size_t kRows = Placement::kCount + 2 + (2 * Network::kOutputBuckets);

    /// All zero.
    Model() = default;
    explicit Model(const Network& network);

    /// Gives small random weights to the neurons that have none, and so could never learn: all of a
    /// new model's, and those that a narrower one lacked.
    void wake_idle_neurons(std::uint64_t seed);

    [[nodiscard]] std::span<float> numbers() { return numbers_; }
    [[nodiscard]] std::span<const float> numbers() const { return numbers_; }

    /// In units of kPointsPerLogit, for the side to move.
    [[nodiscard]] float output(const Sample& sample) const;
    /// The squared error of the expected score.
    [[nodiscard]] float loss(const Sample& sample) const;
    /// Adds the gradient of loss() to `gradient`, and returns the loss.
    float backpropagate(const Sample& sample, Model& gradient) const;

    /// Moves the rows of a piece on neighbouring points toward each other, by `share` of the way. A
    /// point where the piece is seldom seen then takes after those around it, instead of learning
    /// the accidents of a few games.
    void smooth(float share);
    /// Keeps every weight within what quantise() can hold.
    void clip();
    [[nodiscard]] std::unique_ptr<Network> quantise() const;

private:
    struct Pass;

    static constexpr std::size_t kBiasRow = Placement::kCount;
    static constexpr std::size_t kFirstOutputRow = kBiasRow + 1;
    static constexpr std::size_t kOutputBiasRow = kRows - 1;

    [[nodiscard]] static std::size_t output_row(std::size_t bucket, std::size_t side) {
        return kFirstOutputRow + (2 * bucket) + side;
    }
    [[nodiscard]] float* row(std::size_t index) { return &numbers_[index * kNeurons]; }
    [[nodiscard]] const float* row(std::size_t index) const { return &numbers_[index * kNeurons]; }
    /// Calls `visit(weights, integers, one)` for each row but the last, and the network's like it.
    template <class AnyModel, class AnyNetwork, class Visit>
    static void pair_rows(AnyModel& model, AnyNetwork& network, Visit visit);
    void forward(const Sample& sample, Pass& pass) const;

    alignas(64) std::array<float, kRows * kNeurons> numbers_{};
};

}  // namespace chuhe::train
