// Printing that never throws. A closed pipe, or a terminal that has hung up, must not cost a
// command the work that it has yet to save.
#pragma once

#include <fmt/format.h>

#include <string_view>

#include "support/text.h"

namespace chuhe::cli {

/// A message on standard error, made printable, after any results so far. Further lines are
/// indented, so that none can pass for a message of its own.
void print_message(std::string_view program, std::string_view message);
inline void print_warning(std::string_view message) {
    print_message("chuhe", message);
}

/// The same with a formatted message.
template <class... Values>
void tell(fmt::format_string<Values...> message, Values&&... values) {
    print_warning(fmt::format(message, std::forward<Values>(values)...));
}

template <class... Values>
void warn(fmt::format_string<Values...> message, Values&&... values) {
    tell("warning: {}", fmt::format(message, std::forward<Values>(values)...));
}

/// These print on standard output. A failure is reported when the program ends.
void show(std::string_view text);

template <class First, class... Rest>
void show(fmt::format_string<First, Rest...> text, First&& first, Rest&&... rest) {
    show(fmt::format(text, std::forward<First>(first), std::forward<Rest>(rest)...));
}

/// False if standard output has failed, now or earlier.
bool flush_output();

/// Throws InputError if it has, for work whose only result goes there.
void require_output();

}  // namespace chuhe::cli
