#include "support/values.h"

#include <array>
#include <charconv>

namespace chuhe {
namespace {

/// With as few digits as tell it from its neighbours, and no exponent.
std::string decimal_text(double number) {
    std::array<char, 400> digits{};
    char* const first = digits.data();
    return {first,
            std::to_chars(first, first + digits.size(), number, std::chars_format::fixed).ptr};
}

}  // namespace

InputError wrong_value(std::string_view text, const std::string& expected, std::string_view what) {
    return InputError{(what.empty() ? "expected " : std::string{what} + " must be ") + expected +
                      ", not " + in_quotes(text)};
}

double read_real(std::string_view text, double min, double max, std::string_view what) {
    const std::optional<double> number = parse_real(without_plus(text));
    if (!number || *number < min || *number > max) {
        throw wrong_value(text, "a number from " + decimal_text(min) + " to " + decimal_text(max),
                          what);
    }
    return *number;
}

bool read_switch(std::string_view text, std::string_view what) {
    const auto is = [text](std::string_view word) { return equals_ignoring_case(text, word); };
    const bool on = is("true") || is("on") || is("1");
    if (!on && !is("false") && !is("off") && !is("0")) {
        throw wrong_value(text, "true or false", what);
    }
    return on;
}

std::size_t read_choice(std::string_view text, const std::vector<std::string_view>& choices,
                        std::string_view what) {
    std::string expected = "one of";
    for (std::size_t place = 0; place < choices.size(); ++place) {
        if (equals_ignoring_case(choices[place], text)) {
            return place;
        }
        expected.append(place == 0 ? " " : ", ").append(choices[place]);
    }
    throw wrong_value(text, expected, what);
}

}  // namespace chuhe
