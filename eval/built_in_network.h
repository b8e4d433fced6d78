#pragma once

#include "eval/network.h"
#include "eval/policy.h"

namespace chuhe {

/// eval/network.nnue, which the build puts into the program.
[[nodiscard]] const Network& built_in_network();
/// Likewise eval/policy.bin.
[[nodiscard]] const Policy& built_in_policy();

}  // namespace chuhe
