#pragma once

#include <fmt/format.h>

#include <string_view>

#include "support/error.h"

namespace chuhe {

/// Throws an InputError with a formatted message. It is for the layers that link fmt.
template <class... Values>
[[noreturn]] void refuse(fmt::format_string<Values...> cause, Values&&... values) {
    throw InputError{fmt::format(cause, std::forward<Values>(values)...)};
}

/// Returns `action()`. An InputError from it has `place` put first, as in "--tc: ...".
decltype(auto) naming_errors(std::string_view place, const auto& action) {
    try {
        return action();
    } catch (const InputError& error) {
        refuse("{}: {}", place, error.what());
    }
}

}  // namespace chuhe
