// The few text helpers that every parser here needs.
#pragma once

#include <charconv>
#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace chuhe {

/// The words of `text`, as views into it. Any white space separates them, and so do a no-break
/// space, an ideographic space and a byte-order mark, which come along with pasted text.
[[nodiscard]] std::vector<std::string_view> split_words(std::string_view text);

/// The parts of `text` between separators, as views into it. Empty ones count.
[[nodiscard]] std::vector<std::string_view> split_at(std::string_view text, char separator);

/// `text` with its control characters and stray bytes written as escapes such as \x1b, so that it
/// cannot steer a terminal. What goes beyond `longest` bytes becomes "...".
[[nodiscard]] std::string printable(std::string_view text, std::size_t longest = std::string::npos);

inline constexpr std::size_t kLongestQuote = 99;

/// Users' text for an error message: printable, cut short, and in quotes.
[[nodiscard]] std::string in_quotes(std::string_view text);

/// Compares ASCII letters without regard to case.
[[nodiscard]] bool equals_ignoring_case(std::string_view a, std::string_view b);

/// The decimal number that is the whole of `text`, if it fits.
template <std::integral Number>
[[nodiscard]] std::optional<Number> parse_integer(std::string_view text) {
    Number number{};
    const char* const begin = text.data();
    const char* const end = begin + text.size();
    const auto [stop, error] = std::from_chars(begin, end, number);
    return error == std::errc{} && stop == end ? std::optional{number} : std::nullopt;
}

/// The finite number that is the whole of `text`, such as "-0.5".
[[nodiscard]] std::optional<double> parse_real(std::string_view text);

}  // namespace chuhe
