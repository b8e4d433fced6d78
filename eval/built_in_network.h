#pragma once

#include "eval/network.h"

namespace chuhe {

/// eval/network.nnue, which the build puts into the program.
[[nodiscard]] const Network& built_in_network();

}  // namespace chuhe
