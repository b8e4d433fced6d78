#pragma once

#include <span>
#include <string>

#include "tools/train/checkpoint.h"

namespace chuhe::train {

/// Both losses by epoch, as SVG. There is at least one epoch.
[[nodiscard]] std::string draw_losses(std::span<const EpochLoss> losses);

}  // namespace chuhe::train
