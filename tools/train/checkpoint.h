#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "tools/train/model.h"

namespace chuhe::train {

struct EpochLoss {
    double training = 0;
    double validation = 0;
};

/// All that training needs to go on after an epoch.
struct Checkpoint {
    Model model;
    /// Adam's running averages of the gradient and of its square.
    Model momentum{model.shape()};
    Model variance{model.shape()};
    std::uint64_t steps = 0;
    /// One for each finished epoch.
    std::vector<EpochLoss> losses{};

    /// Both throw InputError. Neurons that a file lacks to fill a block are loaded as zero.
    void save(const std::filesystem::path& path) const;
    [[nodiscard]] static Checkpoint load(const std::filesystem::path& path);

    /// How a network's integers are taken. Model::dithered() says why a fit needs them dithered.
    enum class Weights : std::uint8_t { Exact, Dithered };
    /// Loads a checkpoint, or begins one from a .nnue network. Throws InputError.
    [[nodiscard]] static Checkpoint from_weights(const std::filesystem::path& path,
                                                 Weights weights);
};

}  // namespace chuhe::train
