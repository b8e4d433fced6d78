// The network in floating point, as it is trained.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <span>
#include <vector>

#include "eval/network.h"
#include "support/random.h"
#include "tools/train/lanes.h"
#include "tools/train/rows.h"

namespace chuhe::train {

/// All the rows of 16 neurons. Training takes one strip at a time, since that fits in the cache.
using Strip = std::span<Lanes>;

/// The weights, or anything else with a number for each weight, such as a running average.
class Model {
public:
    /// All zero. The neurons are rounded up to whole blocks.
    explicit Model(NetworkShape shape);
    explicit Model(const Network& network);

    /// The network's weights, each moved to a random place that rounds to the same integer. A
    /// generation moves a weight by far less than an integer's step, so if all began in the middle
    /// of theirs, rounding would undo what it learnt.
    [[nodiscard]] static Model dithered(const Network& network);
    /// The mean of each weight, which sheds the noise that each of a run's generations has. Throws
    /// InputError if the shapes differ.
    [[nodiscard]] static Model mean_of(std::span<const Model> models);

    /// The same weights in a shape that is no smaller, with the rest at zero. Throws InputError.
    [[nodiscard]] Model grown_to(NetworkShape shape) const;
    /// Gives random weights to the neurons that have none, and so could never learn: all of a new
    /// model's, and those that a narrower one or one without later layers lacked. No score changes.
    void wake_idle_neurons(std::uint64_t seed);

    [[nodiscard]] NetworkShape shape() const { return shape_; }
    [[nodiscard]] std::size_t row_count() const { return row_count_; }
    [[nodiscard]] std::size_t strip_count() const { return shape_.neurons / Lanes::kCount; }
    [[nodiscard]] Strip strip(std::size_t index) {
        return std::span{lanes_}.subspan(index * row_count_, row_count_);
    }
    [[nodiscard]] std::span<const Lanes> strip(std::size_t index) const {
        return std::span{lanes_}.subspan(index * row_count_, row_count_);
    }
    [[nodiscard]] float& at(std::size_t row, std::size_t neuron) {
        return strip(neuron / Lanes::kCount)[row][neuron % Lanes::kCount];
    }
    [[nodiscard]] float at(std::size_t row, std::size_t neuron) const {
        return strip(neuron / Lanes::kCount)[row][neuron % Lanes::kCount];
    }

    /// The most that a row's weights may be, either way, for quantise() to hold them.
    [[nodiscard]] float limit_of(std::size_t row) const;
    /// Sets the group's rows in `sums` to what the network has: each with its factor.
    void add_factors(std::size_t strip_index, rows::Group group, Strip sums) const {
        const std::span<const Lanes> lanes = strip(strip_index);
        const float limit = limit_of(group.first);
        for (std::size_t view = 0; view < kViews; ++view) {
            sums[group.first + view] =
                (lanes[group.first + view] + lanes[group.factors[view]]).clamped(-limit, limit);
        }
    }
    /// Copies the rows of the central file to their mirrored views.
    void mirror_central_rows();

    [[nodiscard]] std::unique_ptr<Network> quantise() const;

private:
    void take_out_factors();
    void wake_later_layers(Random& random);

    NetworkShape shape_;
    std::size_t row_count_;
    std::pmr::vector<Lanes> lanes_;
};

}  // namespace chuhe::train
