// The shapes of WXF and Chinese moves.
#include <cstddef>
#include <string_view>

#include "engine/notation/file_move.h"
#include "engine/notation/point_move.h"

namespace chuhe {
namespace {

using Direction = FileMove::Direction;
using Place = FileMove::Place;

PieceType piece_of_glyph(char32_t code) {
    // Each type has four places, in the order of kPieceTypes.
    constexpr std::u32string_view kGlyphs =
        U"帅将帥將仕士仕士相象相象马馬傌㐷车車俥伡炮砲包包兵卒兵卒";
    const std::size_t index = code < 0x80 ? std::u32string_view::npos : kGlyphs.find(code);
    return index == std::u32string_view::npos ? PieceType::None : kPieceTypes[index / 4];
}

/// Adds the letters of old texts: guard, minister and soldier.
PieceType piece_of_wxf_letter(char32_t code) {
    switch (ascii_lower(code)) {
        case 'g': return PieceType::Advisor;
        case 'm': return PieceType::Elephant;
        case 's': return PieceType::Soldier;
        default: return piece_of_letter(code);
    }
}

/// From 1 to 9, or 0 for anything else.
std::uint8_t digit_of(char32_t code) {
    return is_ascii_digit(code) ? static_cast<std::uint8_t>(code - '0') : 0;
}

std::uint8_t numeral_of(char32_t code) {
    constexpr std::u32string_view kNumerals = U"一二三四五六七八九壹贰叁肆伍陆柒捌玖壹貳參肆伍陸";
    if (code < 0x80) {
        return digit_of(code);
    }
    const std::size_t index = kNumerals.find(code);
    return index == std::u32string_view::npos ? 0 : static_cast<std::uint8_t>((index % 9) + 1);
}

Place place_of_glyph(char32_t code) {
    switch (code) {
        case U'前': return Place::Front;
        case U'中': return Place::Middle;
        case U'后':
        case U'後': return Place::Rear;
        default: return Place::Unsaid;
    }
}

Place place_of_sign(char32_t code) {
    switch (code) {
        case '+': return Place::Front;
        case '.':
        case '=': return Place::Middle;
        case '-': return Place::Rear;
        default: return Place::Unsaid;
    }
}

std::optional<Direction> direction_of(char32_t code) {
    switch (code) {
        case '+':
        case U'进':
        case U'進':
        case U'上': return Direction::Forward;
        case '-':
        case U'退':
        case U'下': return Direction::Back;
        case '.':
        case '=':
        case U'平': return Direction::Sideways;
        default: return std::nullopt;
    }
}

bool count_soldier(FileMove& move, std::uint8_t ordinal) {
    move.place = Place::Counted;
    move.ordinal = ordinal;
    return move.type == PieceType::Soldier && ordinal >= 1 && ordinal <= 5;
}

/// The two symbols before the direction: 炮二, 炮后, 前炮, 二兵, or for soldiers 前九.
bool read_chinese_subject(FileMove& move, char32_t first, char32_t second) {
    if (const PieceType type = piece_of_glyph(first); type != PieceType::None) {
        move.type = type;
        move.file = numeral_of(second);
        move.place = place_of_glyph(second);
        return move.file != 0 || move.place != Place::Unsaid;
    }
    if (const PieceType type = piece_of_glyph(second); type != PieceType::None) {
        move.type = type;
    } else {
        move.file = numeral_of(second);
        if (move.file == 0 || first < 0x80) {
            return false;
        }
    }
    move.place = place_of_glyph(first);
    // Only soldiers stand three to a file, so 中炮进三 starts the name of an opening.
    return move.place == Place::Middle
               ? move.type == PieceType::Soldier
               : move.place != Place::Unsaid || count_soldier(move, numeral_of(first));
}

/// The same in WXF: C2, C+, +C, fC, and for soldiers Pa, 1P, ++, 3+, +3 and 13.
bool read_wxf_subject(FileMove& move, char32_t first, char32_t second) {
    const PieceType leading = piece_of_wxf_letter(first);
    const PieceType following = piece_of_wxf_letter(second);
    const char32_t letter = ascii_lower(first);
    if (following != PieceType::None && (letter == 'f' || letter == 'b')) {
        move.type = following;
        move.place = letter == 'f' ? Place::Front : Place::Rear;
        return true;
    }
    if (leading != PieceType::None) {
        move.type = leading;
        move.looks_black = first == letter;
        if (is_ascii_letter(second)) {
            return count_soldier(move, static_cast<std::uint8_t>(ascii_lower(second) - 'a' + 1));
        }
        move.file = digit_of(second);
        move.place = place_of_sign(second);
        return move.file != 0 || move.place != Place::Unsaid;
    }
    if (following != PieceType::None) {
        move.type = following;
        move.looks_black = second == ascii_lower(second);
        move.place = place_of_sign(first);
        return move.place != Place::Unsaid || count_soldier(move, digit_of(first));
    }
    if (first == second && (first == '+' || first == '-')) {
        move.place = first == '+' ? Place::Foremost : Place::Rearmost;
        return true;
    }
    if (digit_of(first) != 0 && digit_of(second) != 0) {
        move.file = digit_of(second);
        // The federation doubles the file, which may be past the fifth, for a middle soldier.
        return count_soldier(move, digit_of(first)) || first == second;
    }
    const bool file_first = digit_of(first) != 0;
    move.file = digit_of(file_first ? first : second);
    move.place = place_of_sign(file_first ? second : first);
    return move.file != 0 && (move.place == Place::Front || move.place == Place::Rear);
}

}  // namespace

bool is_move_glyph(char32_t code) {
    return piece_of_glyph(code) != PieceType::None || numeral_of(code) != 0 ||
           place_of_glyph(code) != Place::Unsaid || direction_of(code);
}

[[gnu::flatten]] std::optional<FileMove> scan_file_move(Scanner& scanner) {
    Scanner ahead = scanner;
    const char32_t first = ahead.take();
    const char32_t second = ahead.take();
    FileMove move{.spelling = first < 0x80 && second < 0x80 ? FileMove::Spelling::Wxf
                                                            : FileMove::Spelling::Chinese};
    if (!(move.is_wxf() ? read_wxf_subject : read_chinese_subject)(move, first, second)) {
        return std::nullopt;
    }
    // The long form, as in 前兵九平八.
    if (place_of_glyph(first) != Place::Unsaid && move.file == 0 && numeral_of(ahead.peek()) != 0) {
        move.file = numeral_of(ahead.take());
    }
    const char32_t sign = ahead.take();
    const char32_t number = ahead.take();
    const std::optional<Direction> direction = direction_of(sign);
    move.number = numeral_of(number);
    if (!direction || move.number == 0) {
        return std::nullopt;
    }
    // "33.4" is a move, but "33.4+.5" is a move number and a move.
    const char32_t next = ahead.peek();
    if (move.is_wxf() && is_ascii_digit(first) &&
        (is_ascii_digit(next) || is_ascii_letter(next) || place_of_sign(next) != Place::Unsaid ||
         piece_of_glyph(next) != PieceType::None)) {
        return std::nullopt;
    }
    move.direction = *direction;
    move.has_equals_sign = sign == '=';
    move.looks_black = move.is_wxf() ? move.looks_black : is_ascii_digit(number);
    scanner = ahead;
    return move;
}

}  // namespace chuhe
