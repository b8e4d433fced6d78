// Settings written as in fastchess: `cmd=./engine name="Old build" option.Move Overhead=5`.
// Every failure throws InputError.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "search/limits.h"
#include "support/values.h"

namespace chuhe::clients {

/// Cuts at blanks. A word, or what follows its first '=', may be in single or double quotes. Any
/// other quote, and every backslash, is an ordinary character.
[[nodiscard]] std::vector<std::string> split_quoted(std::string_view text);

/// Calls `read` with each key and its value; it returns false for a key that it does not know, and
/// the message then lists `known_keys`. A word without '=' continues the value before it, or the
/// name of an option.
void read_key_values(std::string_view text, std::string_view known_keys,
                     const std::function<bool(const std::string&, const std::string&)>& read);

/// Such as "0.25". A time that is not zero is at least a millisecond.
[[nodiscard]] Milliseconds read_seconds(std::string_view text, bool may_be_zero = false);
/// As read_seconds() reads it.
[[nodiscard]] std::string seconds_text(Milliseconds time);

}  // namespace chuhe::clients
