#include "support/text.h"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "support/utf8.h"

namespace chuhe {
namespace {

/// The length of the blank that `text` starts with, or 0.
std::size_t blank_length(std::string_view text) {
    if (text[0] == ' ' || (text[0] >= '\t' && text[0] <= '\r')) {
        return 1;
    }
    for (const std::string_view blank : {"\xC2\xA0", "\xE3\x80\x80", "\xEF\xBB\xBF"}) {
        if (text[0] == blank[0] && text.starts_with(blank)) {
            return blank.size();
        }
    }
    return 0;
}

/// The length of the printable UTF-8 character that `text` starts with, or 0.
std::size_t printable_length(std::string_view text) {
    const Character character = first_character(text);
    const bool control = character.code < ' ' || (character.code >= 0x7F && character.code < 0xA0);
    return control || character.is_malformed() ? 0 : character.length;
}

}  // namespace

std::vector<std::string_view> split_words(std::string_view text) {
    std::vector<std::string_view> words;
    while (!text.empty()) {
        std::size_t length = 0;
        while (length < text.size() && blank_length(text.substr(length)) == 0) {
            ++length;
        }
        if (length > 0) {
            words.push_back(text.substr(0, length));
        }
        text.remove_prefix(length > 0 ? length : blank_length(text));
    }
    return words;
}

std::vector<std::string_view> split_at(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t start = 0; start <= text.size(); start += parts.back().size() + 1) {
        parts.push_back(text.substr(start, text.find(separator, start) - start));
    }
    return parts;
}

std::string printable(std::string_view text, std::size_t longest) {
    constexpr std::string_view kHexDigits = "0123456789abcdef";
    std::string shown;
    while (!text.empty() && shown.size() < longest) {
        const std::size_t length = printable_length(text);
        if (length == 0) {
            const auto byte = static_cast<unsigned char>(text[0]);
            shown += {'\\', 'x', kHexDigits[byte / 16U], kHexDigits[byte % 16U]};
        }
        shown += text.substr(0, length);
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return text.empty() ? shown : shown + "...";
}

std::string in_quotes(std::string_view text) {
    return "'" + printable(text, kLongestQuote) + "'";
}

bool equals_ignoring_case(std::string_view a, std::string_view b) {
    const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
    return std::ranges::equal(a, b, {}, lower, lower);
}

// Emscripten has no std::from_chars for a double, and nothing that is built with it reads one.
#ifndef __EMSCRIPTEN__
std::optional<double> parse_real(std::string_view text) {
    double number = 0;
    const char* const begin = text.data();
    const char* const end = begin + text.size();
    const auto [stop, error] = std::from_chars(begin, end, number);
    return error == std::errc{} && stop == end && std::isfinite(number) ? std::optional{number}
                                                                        : std::nullopt;
}
#endif

}  // namespace chuhe
