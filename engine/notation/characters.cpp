#include "engine/notation/characters.h"

#include <bit>

namespace chuhe {
namespace {

constexpr char32_t fold(char32_t code) {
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

}  // namespace

Character first_character(std::string_view text) {
    if (text.empty()) {
        return {};
    }
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) {
        return {.code = lead, .length = 1};
    }
    constexpr Character kMalformed{.code = kReplacementCharacter, .length = 1};
    const auto length = static_cast<std::size_t>(std::countl_one(lead));
    if (length == 1 || length > 4 || length > text.size()) {
        return kMalformed;
    }
    char32_t code = lead & (0x7FU >> length);
    for (std::size_t at = 1; at < length; ++at) {
        const auto byte = static_cast<unsigned char>(text[at]);
        if ((byte & 0xC0U) != 0x80) {
            return kMalformed;
        }
        code = (code << 6) | (byte & 0x3FU);
    }
    const bool overlong = code < (length == 2 ? 0x80 : 1U << ((5 * length) - 4));
    const bool exists = code < 0xD800 || (code > 0xDFFF && code <= 0x10FFFF);
    return exists && !overlong ? Character{.code = code, .length = length} : kMalformed;
}

Character first_folded(std::string_view text) {
    Character character = first_character(text);
    if (character.length > 1) {
        character.code = fold(character.code);
    }
    return character;
}

std::string folded(std::string_view text) {
    std::string result;
    for (Scanner scanner{text}; !scanner.at_end();) {
        append_utf8(result, scanner.take());
    }
    return result;
}

void append_utf8(std::string& text, char32_t code) {
    if (code < 0x80) {
        text += static_cast<char>(code);
        return;
    }
    const int trailing = 1 + (code >= 0x800 ? 1 : 0) + (code >= 0x10000 ? 1 : 0);
    text += static_cast<char>((0xFF80U >> trailing) | (code >> (6 * trailing)));
    for (int shift = 6 * (trailing - 1); shift >= 0; shift -= 6) {
        text += static_cast<char>(0x80U | ((code >> shift) & 0x3FU));
    }
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view kBlanks = " \t\n\v\f\r";
    const std::size_t first = text.find_first_not_of(kBlanks);
    return first == std::string_view::npos
               ? text.substr(0, 0)
               : text.substr(first, text.find_last_not_of(kBlanks) - first + 1);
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
