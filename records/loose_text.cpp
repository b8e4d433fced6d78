#include "records/loose_text.h"

#include <algorithm>
#include <array>
#include <utility>

#include "records/pgn/tags.h"
#include "support/refuse.h"
#include "support/text.h"

namespace chuhe {
namespace {

bool ends_field(char32_t code) {
    return code <= ' ' || code >= 0x80 ||
           std::u32string_view{U",;:=|\"'[](){}"}.find(code) != std::u32string_view::npos;
}

/// Pieces in hand, such as "[]", belong to the board, so that the fields after them are read.
void take_pocket(Scanner& scanner, std::string& board) {
    Scanner ahead = scanner;
    std::string pocket{static_cast<char>(ahead.take())};
    while (is_ascii_letter(ahead.peek()) || ahead.peek() == '-') {
        pocket += static_cast<char>(ahead.take());
    }
    if (ahead.take(U"]")) {
        board += pocket + "]";
        scanner = ahead;
    }
}

/// A word, and the words that blanks beside a slash have cut off from it.
std::string scan_board(Scanner& scanner) {
    std::string board;
    for (int slashes = 0;;) {
        // Pieces in Chinese are taken too, so that the refusal can name them.
        while ((!ends_field(scanner.peek()) && scanner.peek() != '.') ||
               (slashes > 0 && scanner.peek() >= 0x80 && is_move_glyph(scanner.peek()) &&
                board.find_first_of("Kk") == std::string::npos)) {
            append_utf8(board, scanner.take());
            slashes += board.back() == '/' ? 1 : 0;
            if (slashes == kRanks - 1 && scanner.peek() == '[') {
                take_pocket(scanner, board);
            }
        }
        Scanner ahead = scanner;
        ahead.take_blanks();
        const bool goes_on =
            ahead.peek() == '/' ? slashes < kRanks - 1 : board.ends_with('/') && slashes < kRanks;
        if (board.empty() || !goes_on || ahead.offset() == scanner.offset()) {
            return board;
        }
        scanner = ahead;
    }
}

bool is_spelt_as_board(std::string_view word) {
    return word.find_first_not_of("KABENHRCPkabenhrcp123456789/") == std::string_view::npos &&
           word.find_first_not_of("123456789/") != std::string_view::npos;
}

/// A broken board must be reported, not passed over as a title; a date such as 4/7/1994 is none.
bool is_meant_as_board(std::string_view word) {
    const auto slashes = std::ranges::count(word, '/');
    return slashes >= 5 || (slashes >= 2 && is_spelt_as_board(word));
}

/// `text` starts at the "://" of a web address, which is a position only if it ends in a whole one.
std::optional<FoundFen> fen_in_address(std::string_view text) {
    const std::string_view address = text.substr(0, text.find_first_of(" \t\",;"));
    std::string fen = fen_from_link(address);
    const std::string_view board = std::string_view{fen}.substr(0, fen.find_first_of(" [&#"));
    if (std::ranges::count(board, '/') != kRanks - 1 || !is_spelt_as_board(board)) {
        return std::nullopt;
    }
    return FoundFen{.fen = std::move(fen), .after = text.substr(address.size())};
}

/// Appends the next field to `fen` if `fits` accepts it.
bool take_field(Scanner& scanner, std::string& fen, bool (*fits)(std::string_view)) {
    Scanner ahead = scanner;
    ahead.take_blanks();
    std::string field;
    while (!ends_field(ahead.peek())) {
        field += static_cast<char>(ahead.take());
    }
    if (field.empty() || !fits(field)) {
        return false;
    }
    fen.append(" ").append(field);
    scanner = ahead;
    return true;
}

/// 黑 or 红 in the place of b or w. A title such as 黑先胜 tells the side too, and stays in the
/// text.
bool take_chinese_side(Scanner& scanner, std::string& fen) {
    Scanner ahead = scanner;
    ahead.take_blanks();
    const char32_t side = ahead.take();
    const bool moves_first = (ahead.take(U"方") && ahead.take(U"走")) || ahead.take(U"先");
    if ((side != U'黑' && side != U'红' && side != U'紅') || (!moves_first && ahead.peek() > ' ')) {
        return false;
    }
    fen += side == U'黑' ? " b" : " w";
    scanner = ahead.peek() > ' ' ? scanner : ahead;
    return true;
}

void take_fields(Scanner& scanner, std::string& fen) {
    const auto is_side = [](std::string_view field) {
        return (field.size() == 1 && is_ascii_letter(static_cast<unsigned char>(field[0]))) ||
               equals_ignoring_case(field, "red") || equals_ignoring_case(field, "black");
    };
    const auto is_dash = [](std::string_view field) { return field == "-"; };
    const auto is_counter = [](std::string_view field) {
        return field.find_first_not_of("0123456789", field[0] == '-' ? 1 : 0) ==
               std::string_view::npos;
    };
    const auto is_usual_side = [](std::string_view field) { return field == "w" || field == "b"; };
    const auto is_any = [](std::string_view) { return true; };

    // A table may give the side a column. What stands before the dashes is the side, even if bad.
    Scanner column = scanner;
    Scanner tail = scanner;
    std::string fields;
    if ((column.take(U",") || column.take(U"|")) && take_field(column, fen, is_usual_side)) {
        scanner = column;
    } else if (take_field(tail, fields, is_any) && take_field(tail, fields, is_dash) &&
               (fields == " - -" || take_field(tail, fields, is_dash))) {
        take_field(scanner, fen, is_any);
    } else if (!take_field(scanner, fen, is_side) && !take_chinese_side(scanner, fen)) {
        return;
    }
    for (const auto fits : {+is_dash, +is_dash, +is_counter, +is_counter}) {
        take_field(scanner, fen, fits);
    }
}

/// `head` without the separators at its ends. A number is no title, nor is "position fen".
std::string_view title_in(std::string_view head) {
    constexpr std::string_view kSeparators = " \t,;:=|\"'";
    head = head.substr(0, head.find_last_not_of(kSeparators) + 1);
    head.remove_prefix(std::min(head.find_first_not_of(kSeparators), head.size()));
    Scanner scanner{head};
    scanner.take(U"position");
    scanner.take_blanks();
    scanner.take(U"fen") || scanner.take(U"局面");
    while (!scanner.at_end() && scanner.peek() < 'A') {
        scanner.take();
    }
    return scanner.at_end() ? std::string_view{} : head;
}

}  // namespace

bool may_hold_board(std::string_view text) {
    return text.find('/') != std::string_view::npos || text.find('%') != std::string_view::npos ||
           text.find("／") != std::string_view::npos;
}

std::optional<FoundFen> find_fen(std::string_view line) {
    if (!may_hold_board(line)) {
        return std::nullopt;
    }
    for (Scanner scanner{line}; !scanner.at_end(); scanner.take()) {
        const std::string_view head = line.substr(0, scanner.offset());
        std::string fen = fen_from_link(scan_board(scanner));
        if (is_meant_as_board(fen)) {
            take_fields(scanner, fen);
            return FoundFen{
                .fen = std::move(fen), .title = title_in(head), .after = scanner.rest()};
        }
        if (Scanner{scanner}.take(U"://")) {
            return fen_in_address(scanner.rest());
        }
        // What follows is a comment or a tag.
        if (scanner.peek() == '{' || starts_tag(scanner.rest())) {
            break;
        }
    }
    return std::nullopt;
}

std::vector<ParsedFen> possible_starts(std::string_view fen, const WrittenMove* first_move) {
    const std::vector<std::string_view> fields = split_words(fen);
    if (!fields.empty() && !std::ranges::all_of(fields[0], is_ascii)) {
        refuse(
            "bad FEN: its pieces are Chinese letters, which do not all show their side; write "
            "KABNRCP for Red's and kabnrcp for Black's");
    }
    if (first_move == nullptr || fields.size() != 1) {
        return {parse_fen(fen)};
    }
    const bool black_first = looks_black(*first_move);
    std::vector<ParsedFen> starts;
    for (const bool black : {black_first, !black_first}) {
        try {
            starts.push_back(parse_fen(std::string{fen} + (black ? " b" : "")));
        } catch (const InputError&) {
            continue;  // A side that is in check must be the one to move.
        }
    }
    return starts.empty() ? std::vector{parse_fen(fen)} : starts;
}

bool is_remark_line(std::string_view line) {
    Scanner scanner{line};
    scanner.take_blanks();
    return scanner.peek() == '#' || scanner.peek() == '%' || scanner.take(U"//");
}

std::optional<Result> result_in_words(std::string_view text) {
    Scanner scanner{text};
    const auto takes = [&scanner](std::initializer_list<std::u32string_view> words) {
        scanner.take_blanks();
        return std::ranges::any_of(words, [&scanner](auto word) { return scanner.take(word); });
    };
    takes({U"("});
    if (const MoveWord word = scan_word(scanner.rest()); word.kind == MoveWord::Kind::Result) {
        return word.result;
    }
    // A side, perhaps "moves first", perhaps a cause, and the outcome for that side.
    const bool is_red = takes({U"红", U"紅", U"red", U"white", U"đỏ", U"Đỏ"});
    const bool has_side = is_red || takes({U"黑", U"black", U"đen", U"Đen"});
    takes({U"方", U"棋"});
    takes({U"先"});
    takes({U"超时", U"超時", U"获", U"獲"});
    takes({U"判"});
    std::optional<Result> result;
    if (takes({U"和棋", U"和局", U"和", U"平局", U"drawn", U"draw", U"hòa", U"hoà"})) {
        result = Result::Draw;
    } else if (has_side && takes({U"胜利", U"胜", U"勝", U"wins", U"win", U"won", U"thắng"})) {
        result = is_red ? Result::RedWins : Result::BlackWins;
    } else if (has_side &&
               takes({U"负", U"負", U"认输", U"認輸", U"resigns", U"loses", U"lost", U"thua"})) {
        result = is_red ? Result::BlackWins : Result::RedWins;
    }
    return scanner.peek() < 'A' || (has_side && takes({U"红", U"紅", U"黑"})) ? result
                                                                              : std::nullopt;
}

Result result_of_field(std::string_view text) {
    constexpr auto kSpellings =
        std::to_array<std::pair<std::string_view, Result>>({{"w", Result::RedWins},
                                                            {"l", Result::BlackWins},
                                                            {"d", Result::Draw},
                                                            {"1/2", Result::Draw},
                                                            {"", Result::Ongoing},
                                                            {"?", Result::Ongoing},
                                                            {"-", Result::Ongoing},
                                                            {"unknown", Result::Ongoing},
                                                            {"未完", Result::Ongoing},
                                                            {"不详", Result::Ongoing},
                                                            {"多种结果", Result::Ongoing}});
    std::string bare = folded(trimmed(text));
    std::erase(bare, ' ');
    for (const auto& [spelling, result] : kSpellings) {
        if (equals_ignoring_case(bare, spelling)) {
            return result;
        }
    }
    for (const std::string_view form : {std::string_view{bare}, text}) {
        if (const std::optional<Result> result = result_in_words(form)) {
            return *result;
        }
    }
    refuse("the result {} is not known; write 1-0, 0-1, 1/2-1/2 or *", in_quotes(text));
}

}  // namespace chuhe
