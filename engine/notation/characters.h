// The folding that lets one parser read full-width text too.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "support/utf8.h"

namespace chuhe {

/// Full-width forms, odd blanks and dashes become their ASCII twins.
[[nodiscard]] char32_t fold(char32_t code);

/// As first_character(), but folded.
[[nodiscard]] inline Character first_folded(std::string_view text) {
    const auto [code, length] = first_character(text);
    // No Chinese character folds, and records hold little else.
    const bool is_chinese = code >= U'一' && code < 0xA000;
    return {length > 1 && !is_chinese ? fold(code) : code, length};
}

/// The whole of `text`, folded.
[[nodiscard]] std::string folded(std::string_view text);

/// `text` without the ASCII white space at its ends.
[[nodiscard]] std::string_view trimmed(std::string_view text);

[[nodiscard]] std::string replaced(std::string_view text, std::string_view from,
                                   std::string_view to);

[[nodiscard]] constexpr bool is_ascii_digit(char32_t code) {
    return code >= '0' && code <= '9';
}
[[nodiscard]] constexpr char32_t ascii_lower(char32_t code) {
    return code >= 'A' && code <= 'Z' ? code - 'A' + 'a' : code;
}
[[nodiscard]] constexpr bool is_ascii_letter(char32_t code) {
    return ascii_lower(code) >= 'a' && ascii_lower(code) <= 'z';
}

/// Steps through a text by folded characters. Copy it to look ahead.
class Scanner {
public:
    explicit Scanner(std::string_view text) : text_{text}, next_{first_folded(text)} {}

    [[nodiscard]] bool at_end() const { return next_.length == 0; }
    /// The next character, or 0 at the end.
    [[nodiscard]] char32_t peek() const { return next_.code; }
    /// How many bytes have been taken.
    [[nodiscard]] std::size_t offset() const { return offset_; }
    [[nodiscard]] std::string_view rest() const { return text_.substr(offset_); }

    char32_t take() {
        const char32_t code = next_.code;
        offset_ += next_.length;
        next_ = first_folded(rest());
        return code;
    }
    /// Takes `word` if it comes next, in either letter case. Give it in lower case.
    bool take(std::u32string_view word);
    /// Takes spaces and tabs.
    void take_blanks();

private:
    std::string_view text_;
    Character next_;
    std::size_t offset_ = 0;
};

}  // namespace chuhe
