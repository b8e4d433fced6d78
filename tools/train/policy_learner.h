#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <stop_token>
#include <vector>

#include "eval/policy.h"
#include "tools/train/game_store.h"
#include "tools/train/lanes.h"

namespace chuhe::train {

/// How well a policy foresaw the moves that were played.
struct PolicyLoss {
    std::uint64_t moves = 0;
    /// Those that it had put first.
    std::uint64_t hits = 0;
    double cross_entropy = 0;
};

/// Fits a policy by softmax regression with AdaGrad, a position at a time.
class PolicyLearner {
public:
    /// `best` is a legal quiet move. Adds to `loss` what it was before the step.
    void learn(const Position& position, Move best, float rate, PolicyLoss& loss);

    [[nodiscard]] std::unique_ptr<Policy> quantise() const;

private:
    /// With the sum of the squares of its slopes so far.
    template <class Number>
    struct Weight {
        Number value{0};
        Number squares{1};
    };
    static constexpr std::size_t kParts = Policy::kLanes / Lanes::kCount;

    std::vector<std::array<Weight<Lanes>, kParts>> pairs_{Placement::kCount};
    std::vector<Weight<float>> traits_{MoveTraits::kCount};
};

/// Learns the quiet moves of all the games once, in a shuffled order. `on_progress` gets the share
/// that is done, and the loss since its last call, on moves that had not been seen before. Gives
/// null if it is stopped. Throws InputError.
[[nodiscard]] std::unique_ptr<Policy> fit_policy(
    const GameStore& store, std::uint64_t seed,
    const std::function<void(double done, PolicyLoss loss)>& on_progress,
    const std::stop_token& stop_token);

}  // namespace chuhe::train
