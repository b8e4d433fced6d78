#include "tools/boards/machine.h"

#include <fmt/format.h>

#include <array>
#include <bit>

#include "build_info.h"
#include "eval/tier.h"
#include "support/text.h"

#ifdef __x86_64__
#include <cpuid.h>
#endif

namespace chuhe::boards {
namespace {

#ifdef __x86_64__
/// EAX to EDX, or zeros if the processor has no such leaf.
using Registers = std::array<unsigned, 4>;

Registers read_cpuid(unsigned leaf) {
    Registers values{};
    auto& [a, b, c, d] = values;
    __get_cpuid(leaf, &a, &b, &c, &d);
    return values;
}

std::string cpu_name() {
    const auto brand = std::bit_cast<std::array<char, 48>>(
        std::array{read_cpuid(0x80000002), read_cpuid(0x80000003), read_cpuid(0x80000004)});
    const std::string_view padded{brand.data(), brand.size()};
    std::string name;
    for (const std::string_view word : split_words(padded.substr(0, padded.find('\0')))) {
        name += fmt::format("{} ", word);
    }
    // A virtual machine often hides the brand's details, but not these.
    const unsigned signature = read_cpuid(1)[0];
    return name + fmt::format("(family {}, model {})",
                              ((signature >> 8) & 0xF) + ((signature >> 20) & 0xFF),
                              ((signature >> 4) & 0xF) | ((signature >> 12) & 0xF0));
}
#else
/// An Arm processor does not tell its name.
std::string cpu_name() {
    return "64-bit Arm";
}
#endif

}  // namespace

Machine Machine::current() {
    return {.cpu = cpu_name(), .compiler = kCompiler, .flags = kCompilerFlags, .tier = tier_name()};
}

}  // namespace chuhe::boards
