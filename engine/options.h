#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "search/settings.h"

namespace chuhe {

inline constexpr int kMaxThreads = 1024;

/// What a GUI needs to know to offer one of the engine's options.
struct OptionSpec {
    enum class Kind : std::uint8_t { Check, Spin, Combo, Button, Text };

    std::string_view name;
    Kind kind = Kind::Spin;
    std::string_view default_value{};
    /// For Spin.
    int min = 0;
    int max = 0;
    /// For Combo.
    std::vector<std::string_view> choices{};
};

/// Threads, Hash (MB), Clear Hash, MultiPV, Move Overhead (ms), Skill Level, Seed, Eval, EvalFile,
/// Algorithm.
[[nodiscard]] std::span<const OptionSpec> engine_options();

/// The option with this name in any letter case, or null.
[[nodiscard]] const OptionSpec* find_option(std::string_view name);

}  // namespace chuhe
