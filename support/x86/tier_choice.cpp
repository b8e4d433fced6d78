#include "support/x86/tier_choice.h"

#include <cpuid.h>

#include <algorithm>
#include <array>
#include <string>

#include "support/error.h"
#include "support/text.h"

namespace chuhe::os {
namespace {

struct Tier {
    std::string_view name;
    CpuFeatures needs;
};

constexpr std::uint32_t kSseAndAvxState = 0x06;
constexpr std::uint32_t kAvx512State = 0xE0;

constexpr CpuFeatures kLevel3{.leaf_1_ecx = bit_SSE3 | bit_SSSE3 | bit_SSE4_1 | bit_SSE4_2 |
                                            bit_POPCNT | bit_CMPXCHG16B | bit_AVX | bit_F16C |
                                            bit_FMA | bit_MOVBE | bit_OSXSAVE,
                              .leaf_7_ebx = bit_AVX2 | bit_BMI | bit_BMI2,
                              .extended_leaf_1_ecx = bit_LAHF_LM | bit_ABM,
                              .saved_state = kSseAndAvxState};

constexpr CpuFeatures kLevel4{.leaf_1_ecx = kLevel3.leaf_1_ecx,
                              .leaf_7_ebx = kLevel3.leaf_7_ebx | bit_AVX512F | bit_AVX512BW |
                                            bit_AVX512CD | bit_AVX512DQ | bit_AVX512VL,
                              .extended_leaf_1_ecx = kLevel3.extended_leaf_1_ecx,
                              .saved_state = kSseAndAvxState | kAvx512State};

/// Best first. They are compiled for x86-64-v4, x86-64-v3 and x86-64.
constexpr std::array kTiers{Tier{"avx512", kLevel4}, Tier{"avx2", kLevel3}, Tier{"sse2", {}}};

bool can_run(const CpuFeatures& cpu, const Tier& tier) {
    const CpuFeatures& needs = tier.needs;
    return ((needs.leaf_1_ecx & ~cpu.leaf_1_ecx) | (needs.leaf_7_ebx & ~cpu.leaf_7_ebx) |
            (needs.extended_leaf_1_ecx & ~cpu.extended_leaf_1_ecx) |
            (needs.saved_state & ~cpu.saved_state)) == 0;
}

}  // namespace

CpuFeatures CpuFeatures::current() {
    CpuFeatures cpu;
    std::array<unsigned, 3> others{};
    auto& [x, y, z] = others;
    __get_cpuid(1, &x, &y, &cpu.leaf_1_ecx, &z);
    __get_cpuid_count(7, 0, &x, &cpu.leaf_7_ebx, &y, &z);
    __get_cpuid(0x80000001, &x, &y, &cpu.extended_leaf_1_ecx, &z);
    if ((cpu.leaf_1_ecx & bit_OSXSAVE) != 0) {
        // The intrinsic is only offered to code that is compiled for a higher tier.
        __asm__ volatile("xgetbv" : "=a"(cpu.saved_state) : "c"(0) : "edx");
    }
    return cpu;
}

std::string_view choose_tier(const CpuFeatures& cpu, std::string_view wanted) {
    const Tier& best =
        *std::ranges::find_if(kTiers, [&cpu](const Tier& tier) { return can_run(cpu, tier); });
    if (wanted.empty()) {
        return best.name;
    }
    for (const Tier& tier : kTiers) {
        if (equals_ignoring_case(tier.name, wanted)) {
            if (!can_run(cpu, tier)) {
                throw InputError{"CHUHE_ISA asks for " + std::string{tier.name} +
                                 ", which this processor lacks; the best that it has is " +
                                 std::string{best.name}};
            }
            return tier.name;
        }
    }
    throw InputError{"CHUHE_ISA must be sse2, avx2 or avx512, not " + in_quotes(wanted)};
}

}  // namespace chuhe::os
