#include "support/utf8.h"

#include <utf8.h>

#include <array>
#include <bit>

namespace chuhe {

// Reading records spends a fifth of its time here unless utfcpp's many small steps are inlined.
[[gnu::flatten]] std::size_t valid_utf8_length(std::string_view text) {
    return static_cast<std::size_t>(utf8::find_invalid(text.begin(), text.end()) - text.begin());
}

[[gnu::flatten]] Character first_long_character(std::string_view text) {
    const auto length =
        static_cast<std::size_t>(std::countl_one(static_cast<unsigned char>(text[0])));
    // The checked call throws, which is too slow for a text full of errors.
    if (length > text.size() || valid_utf8_length(text.substr(0, length)) == 0) {
        return {.code = kReplacementCharacter, .length = 1};
    }
    return {.code = utf8::unchecked::peek_next(text.begin()), .length = length};
}

void append_utf8(std::string& text, char32_t code) {
    std::array<char, 4> bytes{};
    text.append(bytes.data(), utf8::unchecked::append(code, bytes.data()));
}

}  // namespace chuhe
