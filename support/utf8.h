// A narrow front for utfcpp.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace chuhe {

inline constexpr char32_t kReplacementCharacter = 0xFFFD;

struct Character {
    char32_t code = 0;
    /// In bytes. Zero at the end of the text.
    std::size_t length = 0;

    [[nodiscard]] constexpr bool is_malformed() const {
        return code == kReplacementCharacter && length == 1;
    }
};

[[nodiscard]] constexpr bool is_ascii(char byte) {
    return static_cast<unsigned char>(byte) < 0x80;
}

/// The length of the longest start of `text` that is UTF-8.
[[nodiscard]] std::size_t valid_utf8_length(std::string_view text);

/// For a `text` whose first byte is not ASCII.
[[nodiscard]] Character first_long_character(std::string_view text);

/// The character that `text` starts with. A byte that starts none gives kReplacementCharacter.
[[nodiscard]] inline Character first_character(std::string_view text) {
    if (text.empty()) {
        return {};
    }
    return is_ascii(text[0]) ? Character{static_cast<char32_t>(text[0]), 1}
                             : first_long_character(text);
}

void append_utf8(std::string& text, char32_t code);

}  // namespace chuhe
