// Reading the value of a flag, an option or a setting: a number in a range, a switch or a choice.
// Each function throws InputError, whose message names `what` if that is given.
#pragma once

#include <concepts>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/error.h"
#include "support/text.h"

namespace chuhe {

/// The error for a `text` that is not as `expected`, such as "a number".
[[nodiscard]] InputError wrong_value(std::string_view text, const std::string& expected,
                                     std::string_view what);

/// "+5" gives "5", which std::from_chars can read.
[[nodiscard]] constexpr std::string_view without_plus(std::string_view text) {
    return text.substr(text.starts_with('+') && !text.starts_with("+-") ? 1 : 0);
}

template <std::integral Number>
[[nodiscard]] Number read_whole(std::string_view text, Number min, Number max,
                                std::string_view what = {}) {
    const std::optional<Number> number = parse_integer<Number>(without_plus(text));
    if (!number || *number < min || *number > max) {
        throw wrong_value(
            text, "a whole number from " + std::to_string(min) + " to " + std::to_string(max),
            what);
    }
    return *number;
}

[[nodiscard]] double read_real(std::string_view text, double min, double max,
                               std::string_view what = {});

/// True, on or 1; or false, off or 0; in any letter case.
[[nodiscard]] bool read_switch(std::string_view text, std::string_view what = {});

/// The place of `text` among the choices, in any letter case.
[[nodiscard]] std::size_t read_choice(std::string_view text,
                                      const std::vector<std::string_view>& choices,
                                      std::string_view what = {});

}  // namespace chuhe
