// Which build of the program a processor can run.
#pragma once

#include <cstdint>
#include <string_view>

namespace chuhe::os {

/// The registers that tell what the processor has, and what the system lets programs use.
struct CpuFeatures {
    std::uint32_t leaf_1_ecx = 0;
    std::uint32_t leaf_7_ebx = 0;
    std::uint32_t extended_leaf_1_ecx = 0;
    /// XCR0: the vector registers that the system saves.
    std::uint32_t saved_state = 0;

    /// GCC 12's own test knows only Intel and AMD, and would put Hygon and Zhaoxin on the lowest
    /// tier.
    [[nodiscard]] static CpuFeatures current();
};

/// "sse2", "avx2" or "avx512": the one that is `wanted`, or the best if that is empty. Throws
/// InputError if it is unknown, or the processor lacks it.
[[nodiscard]] std::string_view choose_tier(const CpuFeatures& cpu, std::string_view wanted);

}  // namespace chuhe::os
