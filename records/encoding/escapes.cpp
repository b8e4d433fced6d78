#include "records/encoding/escapes.h"

#include <cstddef>
#include <cstdint>
#include <optional>

#include "support/text.h"
#include "support/utf8.h"

namespace chuhe {

std::string character_reference(char32_t code) {
    return "&#" + std::to_string(static_cast<std::uint32_t>(code)) + ";";
}

std::string escaped(std::string_view text, EscapeRule rule) {
    std::string result;
    for (std::size_t at = 0; at < text.size();) {
        const std::string_view rest = text.substr(at);
        const auto [code, length] = first_character(rest);
        const bool control = code < ' ' && code != '\t' && code != '\n';
        if (control || rest.starts_with("&#") || rule(text.substr(0, at), rest)) {
            result += character_reference(code);
        } else {
            result += rest.substr(0, length);
        }
        at += length;
    }
    return result;
}

std::string unescaped(std::string_view text) {
    constexpr std::size_t kLongestNumber = 8;
    std::string result;
    for (std::size_t at = 0; (at = text.find("&#")) != std::string_view::npos;) {
        result += text.substr(0, at);
        text.remove_prefix(at + 2);
        const std::size_t digits = text.substr(0, kLongestNumber).find(';');
        const std::optional<std::uint32_t> code =
            digits == std::string_view::npos ? std::nullopt
                                             : parse_integer<std::uint32_t>(text.substr(0, digits));
        if (code && (*code < 0xD800 || (*code > 0xDFFF && *code <= 0x10FFFF))) {
            append_utf8(result, *code);
            text.remove_prefix(digits + 1);
        } else {
            result += "&#";
        }
    }
    return result += text;
}

}  // namespace chuhe
