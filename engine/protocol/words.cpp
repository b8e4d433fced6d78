#include "engine/protocol/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <initializer_list>
#include <optional>

#include "support/error.h"

namespace chuhe::protocol {

bool Words::accept(std::string_view word) {
    if (empty() || peek() != word) {
        return false;
    }
    ++next_;
    return true;
}

std::string_view Words::take_until(std::string_view end) {
    std::string_view text;
    while (!empty() && !accept(end)) {
        const std::string_view word = take();
        text = text.empty() ? word : std::string_view{text.begin(), word.end()};
    }
    return text;
}

std::int64_t read_number(std::string_view text, std::string_view what, std::int64_t min,
                         std::int64_t max) {
    const std::optional<std::int64_t> number = parse_integer<std::int64_t>(text);
    if (!number || *number < min || *number > max) {
        throw InputError{fmt::format("{} must be a whole number from {} to {}, not {}", what, min,
                                     max, in_quotes(text))};
    }
    return *number;
}

bool read_switch(std::string_view text, std::string_view what) {
    const auto is_one_of = [text](std::initializer_list<std::string_view> spellings) {
        return std::ranges::any_of(spellings, [text](std::string_view spelling) {
            return equals_ignoring_case(text, spelling);
        });
    };
    const bool on = is_one_of({"true", "on", "1"});
    if (!on && !is_one_of({"false", "off", "0"})) {
        throw InputError{fmt::format("{} must be true or false, not {}", what, in_quotes(text))};
    }
    return on;
}

}  // namespace chuhe::protocol
