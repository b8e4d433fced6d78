// Settings written as in fastchess: `cmd=./engine name="Old build" option.Move Overhead=5`.
// Every failure throws InputError.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "search/limits.h"
#include "support/values.h"

namespace chuhe::clients {

/// Cuts at blanks. A word, or what follows its first '=', may be in single or double quotes. Any
/// other quote, and every backslash, is an ordinary character.
[[nodiscard]] std::vector<std::string> split_quoted(std::string_view text);

using ValueReader = std::function<void(const std::string&)>;
/// What each key does with its value. The reader of kOptionKey gets "NAME=value".
using Keys = std::map<std::string, ValueReader>;
inline constexpr const char* kOptionKey = "option.NAME";

/// A word without '=' continues the value before it, or the name of an option.
void read_key_values(std::string_view text, const Keys& keys);

/// Readers that store the value in `target`.
template <class Number>
[[nodiscard]] ValueReader whole_into(auto& target, Number min, Number max) {
    return [&target, min, max](const std::string& text) { target = read_whole(text, min, max); };
}
[[nodiscard]] ValueReader real_into(auto& target, double min, double max) {
    return [&target, min, max](const std::string& text) { target = read_real(text, min, max); };
}
/// The choices are in the order of `Choice`'s values.
template <class Choice>
[[nodiscard]] ValueReader choice_into(auto& target, const std::vector<std::string_view>& choices) {
    return [&target, choices](const std::string& text) {
        target = static_cast<Choice>(read_choice(text, choices));
    };
}

/// Such as "0.25". A time that is not zero is at least a millisecond.
[[nodiscard]] Milliseconds read_seconds(std::string_view text, bool may_be_zero = false);
/// As read_seconds() reads it.
[[nodiscard]] std::string seconds_text(Milliseconds time);

}  // namespace chuhe::clients
