#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "tools/train/lanes.h"
#include "tools/train/rows.h"

namespace chuhe::train {

/// One sample's way through the later layers, from the first one's sums to the output. The spans
/// begin at rows::tail() of its phase.
class Tail {
public:
    /// A row has a lane for each first neuron, or for each of half the second ones.
    static constexpr std::size_t kHalves = LaterLayers::kSecondNeurons / Lanes::kCount;
    static_assert(LaterLayers::kFirstNeurons == Lanes::kCount);

    static constexpr std::size_t kFirstBiases = 0;
    static constexpr std::size_t kSecondBiases = 1;
    /// `power` is 0 for the weights of a neuron's value, and 1 for those of its square.
    static constexpr std::size_t second(std::size_t input, std::size_t power) {
        return kSecondBiases + (kHalves * (1 + (2 * input) + power));
    }
    static constexpr std::size_t output(std::size_t power) { return second(Lanes::kCount, power); }

    float forward(std::span<const Lanes> weights, const Lanes& first_sums) {
        first_ = (first_sums + weights[kFirstBiases]).clamped(0, 1);
        Lanes total;
        for (std::size_t half = 0; half < kHalves; ++half) {
            Lanes sums = weights[kSecondBiases + half];
            for (std::size_t input = 0; input < Lanes::kCount; ++input) {
                sums += weighed(weights.subspan(second(input, 0) + half), Lanes{first_[input]});
            }
            second_[half] = sums.clamped(0, 1);
            total += weighed(weights.subspan(output(0) + half), second_[half]);
        }
        return total.sum();
    }

    /// Adds to `gradient`, given the slope of the loss by the output. Returns its slopes by the
    /// first sums.
    [[nodiscard]] Lanes backward(std::span<const Lanes> weights, std::span<Lanes> gradient,
                                 float slope) const {
        // Returns the slope by `value`.
        const auto learn = [&](std::size_t row, const Lanes& value, const Lanes& slopes) {
            gradient[row] += value * slopes;
            gradient[row + kHalves] += value * value * slopes;
            return (weights[row] + (weights[row + kHalves] * (value + value))) * slopes;
        };
        std::array<Lanes, kHalves> second_slopes;
        for (std::size_t half = 0; half < kHalves; ++half) {
            second_slopes[half] =
                learn(output(0) + half, second_[half], Lanes{slope}).unless_clamped(second_[half]);
            gradient[kSecondBiases + half] += second_slopes[half];
        }
        Lanes first_slopes;
        for (std::size_t input = 0; input < Lanes::kCount; ++input) {
            Lanes slopes;
            for (std::size_t half = 0; half < kHalves; ++half) {
                slopes += learn(second(input, 0) + half, Lanes{first_[input]}, second_slopes[half]);
            }
            first_slopes[input] = slopes.sum();
        }
        first_slopes = first_slopes.unless_clamped(first_);
        gradient[kFirstBiases] += first_slopes;
        return first_slopes;
    }

private:
    static Lanes weighed(std::span<const Lanes> weights, const Lanes& value) {
        return (weights[0] + (weights[kHalves] * value)) * value;
    }

    Lanes first_;
    std::array<Lanes, kHalves> second_;
};

static_assert(Tail::output(2) == rows::kTailRows);

}  // namespace chuhe::train
