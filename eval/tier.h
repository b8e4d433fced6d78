#pragma once

#include <string_view>

namespace chuhe {

/// The instruction-set tier that this build uses: "sse2", "avx2" or "avx512".
[[nodiscard]] std::string_view tier_name();

}  // namespace chuhe
