#include "engine/notation/words.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <utility>

namespace chuhe {
namespace {

using Kind = MoveWord::Kind;

constexpr std::size_t kLongestWord = 200;

bool is_separator(char32_t code) {
    // Old editors end a file with Ctrl-Z.
    return code == ' ' || (code >= '\t' && code <= '\r') || code == ',' || code == '|' ||
           code == 0x1A;
}

bool is_punctuation(char32_t code) {
    return std::u32string_view{U"{}()[];"}.find(code) != std::u32string_view::npos;
}

/// One separator, or the line break or blank of a web page's source.
bool take_gap(Scanner& scanner) {
    if (is_separator(scanner.peek())) {
        scanner.take();
        return true;
    }
    return (scanner.peek() == '<' || scanner.peek() == '&') &&
           (scanner.take(U"<br>") || scanner.take(U"<br/>") || scanner.take(U"<br />") ||
            scanner.take(U"&nbsp;"));
}

bool ends_word(Scanner scanner) {
    return scanner.at_end() || is_punctuation(scanner.peek()) || take_gap(scanner);
}

bool ends_line(Scanner scanner) {
    while (scanner.peek() != '\n' && take_gap(scanner)) {
    }
    return scanner.at_end() || scanner.peek() == '\n' || scanner.peek() == '{';
}

/// As in h2e2. No notation by files has a letter and a digit in the place of its direction.
bool starts_with_two_points(Scanner scanner) {
    return is_ascii_letter(scanner.take()) && is_ascii_digit(scanner.take()) &&
           is_ascii_letter(scanner.take()) && is_ascii_digit(scanner.peek());
}

std::optional<WrittenMove> scan_move(Scanner& scanner) {
    if (!is_ascii_letter(scanner.peek())) {
        return scan_file_move(scanner);
    }
    if (starts_with_two_points(scanner)) {
        return scan_point_move(scanner);
    }
    Scanner other = scanner;
    const std::optional<FileMove> vietnamese = scan_vietnamese_move(other);
    if (const std::optional<FileMove> move = scan_file_move(scanner)) {
        return vietnamese ? WrittenMove{TwofoldMove{.wxf = *move, .vietnamese = *vietnamese}}
                          : *move;
    }
    if (vietnamese) {
        scanner = other;
        return *vietnamese;
    }
    return scan_point_move(scanner);
}

std::optional<Result> scan_result(Scanner& scanner) {
    static constexpr std::array<std::pair<std::u32string_view, Result>, 13> kSpellings{{
        {U"1-0", Result::RedWins},
        {U"0-1", Result::BlackWins},
        {U"1/2-1/2", Result::Draw},
        {U"*", Result::Ongoing},
        {U"½-½", Result::Draw},
        {U"0.5-0.5", Result::Draw},
        {U"红胜", Result::RedWins},
        {U"紅勝", Result::RedWins},
        {U"黑胜", Result::BlackWins},
        {U"黑勝", Result::BlackWins},
        {U"和棋", Result::Draw},
        {U"和局", Result::Draw},
        {U"未知", Result::Ongoing},
    }};
    for (const auto& [spelling, result] : kSpellings) {
        if (scanner.peek() != spelling[0]) {
            continue;
        }
        if (Scanner ahead = scanner;
            ahead.take(spelling) && (ends_word(ahead) || ahead.peek() == '.')) {
            scanner = ahead;
            return result;
        }
    }
    return std::nullopt;
}

/// Points as players write them: 1:0, 2-0, 1-1. Within a line they may be a chapter's number.
std::optional<Result> scan_points(Scanner& scanner) {
    Scanner ahead = scanner;
    const char32_t red = ahead.take();
    const char32_t sign = ahead.take();
    if (sign != ':' && sign != '-') {
        return std::nullopt;
    }
    const char32_t black = ahead.take();
    const auto beats = [](char32_t winner, char32_t loser) {
        return (winner == '1' || winner == '2') && loser == '0';
    };
    const bool drawn = red == black && (red == '1' || red == U'½');
    if (!(drawn || beats(red, black) || beats(black, red)) || !ends_line(ahead)) {
        return std::nullopt;
    }
    scanner = ahead;
    const Result win = red > black ? Result::RedWins : Result::BlackWins;
    return drawn ? Result::Draw : win;
}

int scan_digits(Scanner& scanner) {
    int number = 0;
    while (is_ascii_digit(scanner.peek()) && number < 10'000'000) {
        number = (10 * number) + static_cast<int>(scanner.take() - '0');
    }
    return number;
}

/// Digits are a move number if a dot, a closing bracket or a move follows them.
bool scan_move_number(Scanner& scanner, MoveWord& word) {
    Scanner ahead = scanner;
    word.number = scan_digits(ahead);
    const bool is_closed = ahead.take(U".") || ahead.take(U")");
    Scanner next = ahead;
    while (!is_closed && (is_separator(next.peek()) || next.peek() == ';')) {
        next.take();
    }
    // "2.5" is a move that has lost its piece.
    if (is_closed ? is_ascii_digit(next.peek()) && !scan_move(next) && !scan_result(next)
                  : !next.take(U".") && !scan_move(next)) {
        return false;
    }
    Scanner dots = ahead;
    dots.take_blanks();
    word.is_reply = dots.take(is_closed ? U"." : U"..");
    scanner = ahead;
    return true;
}

int scan_mark(Scanner& scanner) {
    static constexpr std::array<std::u32string_view, 7> kMarks{U"",   U"!",  U"?", U"!!",
                                                               U"??", U"!?", U"?!"};
    std::u32string mark;
    while ((scanner.peek() == '!' || scanner.peek() == '?') && mark.size() < kLongestWord) {
        mark += scanner.take();
    }
    return static_cast<int>(std::ranges::find(kMarks, mark.substr(0, 2)) - kMarks.begin());
}

}  // namespace

bool is_garbled(std::string_view text) {
    int lost = 0;
    Scanner scanner{text};
    for (; !ends_word(scanner) && scanner.offset() < kLongestWord; scanner.take()) {
        // What editors put for a character that is lost.
        if (std::u32string_view{U"?\uFFFD□锟"}.find(scanner.peek()) != std::u32string_view::npos) {
            ++lost;
        } else if (!is_ascii_digit(scanner.peek()) && (text[0] == '?' || scanner.peek() < 0x80)) {
            return false;
        }
    }
    return lost >= 2 && scanner.offset() >= 4;
}

MoveWord scan_word(std::string_view text) {
    Scanner scanner{text};
    MoveWord word;
    const char32_t first = scanner.peek();
    if (take_gap(scanner)) {
        word.kind = Kind::Gap;
    } else if (const std::optional<WrittenMove> move = scan_move(scanner)) {
        word.kind = Kind::Move;
        word.move = *move;
    } else if (const std::optional<Result> result = scan_result(scanner)) {
        word.kind = Kind::Result;
        word.result = *result;
    } else if (const std::optional<Result> points = scan_points(scanner)) {
        word.kind = Kind::Result;
        word.result = *points;
    } else if (is_ascii_digit(first) && scan_move_number(scanner, word)) {
        word.kind = Kind::Number;
    } else if (first == '!' || (first == '?' && !is_garbled(scanner.rest()))) {
        word.kind = Kind::Mark;
        word.number = scan_mark(scanner);
    } else if (scanner.take(); first == '$' && is_ascii_digit(scanner.peek())) {
        word.kind = Kind::Mark;
        word.number = scan_digits(scanner);
    } else if (first == '.' || is_punctuation(first)) {
        word.kind = first == '.' ? Kind::Gap : Kind::Punctuation;
    } else {
        while (!ends_word(scanner) && scanner.offset() < kLongestWord) {
            scanner.take();
        }
    }
    word.text = text.substr(0, scanner.offset());
    return word;
}

}  // namespace chuhe
