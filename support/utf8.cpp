#include "support/utf8.h"

#include <utf8.h>

#include <iterator>

namespace chuhe {

std::size_t valid_utf8_length(std::string_view text) {
    return static_cast<std::size_t>(utf8::find_invalid(text.begin(), text.end()) - text.begin());
}

Character first_character(std::string_view text) {
    if (text.empty()) {
        return {};
    }
    // The checked call throws, which is too slow for a text full of errors.
    if (!is_ascii(text[0]) && valid_utf8_length(text.substr(0, 4)) == 0) {
        return {.code = kReplacementCharacter, .length = 1};
    }
    const auto* end = text.begin();
    const char32_t code = utf8::unchecked::next(end);
    return {.code = code, .length = static_cast<std::size_t>(end - text.begin())};
}

void append_utf8(std::string& text, char32_t code) {
    utf8::unchecked::append(code, std::back_inserter(text));
}

}  // namespace chuhe
