#pragma once

#include <string_view>

namespace chuhe {

/// The instruction-set tier that this build uses: "sse2", "avx2", "avx512" or, on Arm, "neon".
[[nodiscard]] std::string_view tier_name();

}  // namespace chuhe
