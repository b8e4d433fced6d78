#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "search/settings.h"

namespace chuhe {

inline constexpr int kMaxThreads = 1024;

struct Configuration;

struct OptionValue {
    /// A Spin's number, the index of a Combo's choice, or 1 for a Check that is on.
    int number = 0;
    std::string_view text{};
};

/// What a GUI needs to know to offer an option, and what the option does.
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
    /// Null in the options that a protocol adds, and handles itself.
    void (*set)(Configuration&, OptionValue) = nullptr;

    /// Throws InputError for a value that the option cannot take.
    [[nodiscard]] OptionValue read(std::string_view text) const;
};

[[nodiscard]] std::span<const OptionSpec> engine_options();

/// `name` in lower case and without blanks: UCCI's spelling, and the one in which names are
/// compared.
[[nodiscard]] std::string option_key(std::string_view name);

/// The option with this name, or null.
[[nodiscard]] const OptionSpec* find_option(std::string_view name);

}  // namespace chuhe
