#include "support/x86/tier_choice.h"

#include <gmock/gmock.h>

#include <tuple>

#include "support/error.h"

namespace chuhe::os {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr CpuFeatures kHaswell{.leaf_1_ecx = 0x7FFAFBFF,
                               .leaf_7_ebx = 0x000027AB,
                               .extended_leaf_1_ecx = 0x21,
                               .saved_state = 0x07};
constexpr CpuFeatures kSkylakeServer{.leaf_1_ecx = 0x7FFEFBFF,
                                     .leaf_7_ebx = 0xD39FFFFB,
                                     .extended_leaf_1_ecx = 0x121,
                                     .saved_state = 0x2FF};

TEST(TierChoice, PicksTheBestThatTheProcessorHas) {
    EXPECT_EQ(choose_tier({}, ""), "sse2");
    EXPECT_EQ(choose_tier(kHaswell, ""), "avx2");
    EXPECT_EQ(choose_tier(kSkylakeServer, ""), "avx512");
}

TEST(TierChoice, NeedsEveryFeatureOfATier) {
    CpuFeatures without_bmi2 = kSkylakeServer;
    without_bmi2.leaf_7_ebx &= ~(1U << 8);
    EXPECT_EQ(choose_tier(without_bmi2, ""), "sse2");

    CpuFeatures without_byte_vectors = kSkylakeServer;
    without_byte_vectors.leaf_7_ebx &= ~(1U << 30);
    EXPECT_EQ(choose_tier(without_byte_vectors, ""), "avx2");
}

TEST(TierChoice, NeedsTheSystemToSaveTheRegisters) {
    CpuFeatures cpu = kSkylakeServer;
    cpu.saved_state = 0x07;
    EXPECT_EQ(choose_tier(cpu, ""), "avx2");
    cpu.saved_state = 0x03;
    EXPECT_EQ(choose_tier(cpu, ""), "sse2");
}

TEST(TierChoice, ALowerTierCanBeForced) {
    EXPECT_EQ(choose_tier(kSkylakeServer, "sse2"), "sse2");
    EXPECT_EQ(choose_tier(kSkylakeServer, "AVX2"), "avx2");
}

TEST(TierChoice, RefusesWhatCannotRun) {
    EXPECT_THAT([] { std::ignore = choose_tier(kHaswell, "avx512"); },
                ThrowsMessage<InputError>(HasSubstr("lacks; the best that it has is avx2")));
    EXPECT_THAT([] { std::ignore = choose_tier(kHaswell, "../sh"); },
                ThrowsMessage<InputError>(HasSubstr("must be sse2, avx2 or avx512")));
}

TEST(TierChoice, FindsAtLeastWhatTheCompilerFinds) {
    const std::string_view tier = choose_tier(CpuFeatures::current(), "");
    if (__builtin_cpu_supports("x86-64-v4")) {
        EXPECT_EQ(tier, "avx512");
    } else if (__builtin_cpu_supports("x86-64-v3")) {
        EXPECT_EQ(tier, "avx2");
    } else {
        GTEST_SKIP() << "the compiler finds no higher tier here";
    }
}

}  // namespace
}  // namespace chuhe::os
