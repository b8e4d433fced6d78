#pragma once

#include <fmt/format.h>

#include "support/error.h"

namespace chuhe {

/// Throws an InputError with a formatted message. It is for the layers that link fmt.
template <class... Values>
[[noreturn]] void refuse(fmt::format_string<Values...> cause, Values&&... values) {
    throw InputError{fmt::format(cause, std::forward<Values>(values)...)};
}

}  // namespace chuhe
