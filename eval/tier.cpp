#include "eval/tier.h"

#include "support/simd.h"

namespace chuhe {

std::string_view tier_name() {
    return simd::kTier;
}

}  // namespace chuhe
