// Printing that never throws. A closed pipe, or a terminal that has hung up, must not cost a
// command the work that it has yet to save.
#pragma once

#include <string>
#include <string_view>

namespace chuhe::cli {

/// A line on standard error, after the program's name and after any results so far.
void print_warning(std::string_view message);

/// Prints on standard output. A failure is reported when the program ends.
void show(std::string_view text);

/// False if standard output has failed, now or earlier.
bool flush_output();

/// The message for that failure.
[[nodiscard]] std::string output_failure();

}  // namespace chuhe::cli
