#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <vector>

#include "tools/train/model.h"

namespace chuhe::train {

struct EpochLoss {
    double training = 0;
    double validation = 0;
};

/// All that training needs to go on after an epoch.
struct Checkpoint {
    std::unique_ptr<Model> model = std::make_unique<Model>();
    /// Adam's running averages of the gradient and of its square.
    std::unique_ptr<Model> momentum = std::make_unique<Model>();
    std::unique_ptr<Model> variance = std::make_unique<Model>();
    std::uint64_t steps = 0;
    /// One for each finished epoch.
    std::vector<EpochLoss> losses{};

    /// Both throw InputError. A narrower model is loaded with its other neurons at zero.
    void save(const std::filesystem::path& path) const;
    [[nodiscard]] static Checkpoint load(const std::filesystem::path& path);
};

}  // namespace chuhe::train
