#include "engine/notation/characters.h"

namespace chuhe {

char32_t fold(char32_t code) {
    if (code >= U'！' && code <= U'～') {
        return code - U'！' + '!';
    }
    if ((code >= U'‐' && code <= U'―') || code == U'−') {
        return '-';
    }
    switch (code) {
        case 0x00A0:  // No-break space.
        case 0x200B:  // Zero-width space.
        case 0x202F:  // Narrow no-break space.
        case 0x3000:  // Ideographic space.
        case 0xFEFF:  // A byte-order mark, left where files were joined.
            return ' ';
        case U'。':
        case U'…': return '.';
        case U'、': return ',';
        default: return code;
    }
}

std::string folded(std::string_view text) {
    std::string result;
    for (Scanner scanner{text}; !scanner.at_end();) {
        append_utf8(result, scanner.take());
    }
    return result;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view kBlanks = " \t\n\v\f\r";
    const std::size_t first = text.find_first_not_of(kBlanks);
    return first == std::string_view::npos
               ? text.substr(0, 0)
               : text.substr(first, text.find_last_not_of(kBlanks) - first + 1);
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
    std::string result;
    for (std::size_t at = 0; (at = text.find(from)) != std::string_view::npos;) {
        result.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    return result.append(text);
}

bool Scanner::take(std::u32string_view word) {
    Scanner ahead = *this;
    for (const char32_t code : word) {
        if (ascii_lower(ahead.peek()) != code) {
            return false;
        }
        ahead.take();
    }
    *this = ahead;
    return true;
}

void Scanner::take_blanks() {
    while (peek() == ' ' || peek() == '\t') {
        take();
    }
}

}  // namespace chuhe
