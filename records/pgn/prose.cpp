#include "records/pgn/prose.h"

#include <algorithm>
#include <array>
#include <utility>

#include "records/encoding/text_stream.h"
#include "records/loose_text.h"
#include "support/refuse.h"
#include "support/text.h"

namespace chuhe {
namespace {

/// For each tag, its labels in lower case.
constexpr auto kLabels = std::to_array<std::pair<std::string_view, std::u32string_view>>({
    {"Title", U"标题|標題|title|game"},
    {"Category", U"分类|分類"},
    {"Event", U"赛事|賽事|比赛|比賽|event"},
    {"Round", U"轮次|輪次|round"},
    {"Group", U"组别|組別"},
    {"Table", U"台次|臺次"},
    {"Date", U"日期|date"},
    {"Site", U"地点|地點|site"},
    {"RedTeam", U"红队|紅隊|红方单位|紅方單位"},
    {"BlackTeam", U"黑队|黑隊|黑方单位|黑方單位"},
    {"Red", U"红方|紅方|红棋|紅棋|红|紅|red|white|đỏ|Đỏ"},
    {"Black", U"黑方|黑棋|黑|black|đen|Đen"},
    {"Result", U"结果|結果|胜负|勝負|result|kếtquả"},
    {"Opening", U"布局|佈局|开局|開局|opening"},
    {"Annotator", U"评论|評論"},
    {"Author", U"作者|author"},
    {"Source", U"来源|來源"},
    {"Format", U"format"},
    {"FEN", U"fen"},
});

/// Takes one of the words that bars part, if `ends_well` then takes what must follow it. Exports
/// pad their labels to one width, as in "红    方", so blanks may stand between the letters.
bool take_spaced(Scanner& scanner, std::u32string_view words, const auto& ends_well) {
    for (std::size_t at = 0, end = 0; at < words.size(); at = end + 1) {
        end = std::min(words.find('|', at), words.size());
        Scanner ahead = scanner;
        const auto takes = [&ahead](char32_t letter) {
            ahead.take_blanks();
            return ascii_lower(ahead.peek()) == letter && ahead.take() != 0;
        };
        if (std::ranges::all_of(words.substr(at, end - at), takes) && ends_well(ahead)) {
            scanner = ahead;
            return true;
        }
    }
    return false;
}

/// Takes a label such as "红方：", "比赛结果：" or "【黑方】", and gives its tag.
std::optional<std::string_view> take_label(Scanner& scanner, bool needs_colon) {
    if (scanner.peek() < 'A') {
        return std::nullopt;
    }
    const auto always = [](Scanner& /*rest*/) { return true; };
    Scanner plain = scanner;
    const bool is_bracketed = plain.take(U"【");
    Scanner prefixed = plain;
    const bool has_prefix = take_spaced(prefixed, U"比赛|比賽|对局|對局|棋局", always);
    for (const auto& [tag, labels] : kLabels) {
        const auto closes = [&, is_result = tag == "Result"](Scanner& rest) {
            take_spaced(rest, U"名称|名稱|棋手|姓名", always);
            const bool is_whole_word = rest.peek() <= ' ';
            rest.take_blanks();
            const bool is_closed = is_bracketed && rest.take(U"】");
            return rest.take(U":") || is_closed || (is_whole_word && !needs_colon) ||
                   (is_result && result_in_words(rest.rest()));
        };
        if (has_prefix && take_spaced(prefixed, labels, closes)) {
            scanner = prefixed;
            return tag;
        }
        if (take_spaced(plain, labels, closes)) {
            scanner = plain;
            return tag;
        }
    }
    return std::nullopt;
}

/// What follows the colon, if `text` starts with one short word and a colon: a label of any kind.
std::optional<std::string_view> after_any_label(std::string_view text) {
    constexpr std::size_t kLongestLabel = 18;
    Scanner scanner{text};
    while (scanner.peek() >= 'A' && scanner.peek() != U'第' && scanner.offset() < kLongestLabel) {
        scanner.take();
    }
    return scanner.offset() > 0 && scanner.take(U":") && scanner.peek() != '/'
               ? std::optional{scanner.rest()}
               : std::nullopt;
}

bool is_mislabelled_result(std::string_view text) {
    constexpr int kLongestSlip = 4;
    bool has_letter_of_label = false;
    Scanner scanner{text};
    for (int taken = 0; taken < kLongestSlip; ++taken) {
        has_letter_of_label |=
            std::u32string_view{U"结結果"}.find(scanner.take()) != std::u32string_view::npos;
        if (has_letter_of_label && result_in_words(scanner.rest())) {
            return true;
        }
    }
    return result_in_words(after_any_label(text).value_or("")).has_value();
}

/// Takes the text up to the next label. One that is not known must follow a wide gap.
std::string_view take_value(Scanner& scanner) {
    constexpr std::u32string_view kGaps = U" \t,;|";
    scanner.take_blanks();
    const Scanner start = scanner;
    std::size_t length = 0;
    for (int gap = 2; !scanner.at_end();) {
        if (Scanner ahead = scanner;
            gap > 0 && (take_label(ahead, true) ||
                        (gap > 1 && length > 0 && after_any_label(scanner.rest())))) {
            break;
        }
        const char32_t code = scanner.take();
        gap = kGaps.find(code) == std::u32string_view::npos ? 0 : gap + (code == '\t' ? 2 : 1);
        length = gap > 0 ? length : scanner.offset() - start.offset();
    }
    return start.rest().substr(0, length);
}

}  // namespace

std::optional<std::string_view> label_of(std::string_view line, bool needs_colon) {
    Scanner scanner{line};
    return take_label(scanner, needs_colon);
}

bool is_rule(std::string_view line) {
    return line.starts_with("===") || line.starts_with("---");
}

void Prose::add(std::string_view line, std::size_t number, bool after_empty_line) {
    if (empty()) {
        first_line = number;
        is_set_off = after_empty_line || is_rule(line);
    }
    if (text.size() <= kLongestText) {
        text.append(trimmed(line)).append("\n");
    }
}

bool Prose::may_be_moves() const {
    constexpr std::size_t kLongestMove = 6;
    Scanner scanner{text};
    for (int words = is_set_off ? 1 : 2; words > 0; --words) {
        for (std::size_t size = 0; scanner.peek() > ' ' && size < kLongestMove; ++size) {
            scanner.take();
        }
        if (scanner.peek() > ' ') {
            return false;
        }
        scanner.take_blanks();
    }
    return scanner.peek() == '\n' && !is_rule(text) && !label_of(text);
}

std::string Prose::sort_out(std::vector<Tag>& tags, bool game_has_begun, bool needs_colon) const {
    std::string comment;
    const auto keep = [&comment](std::string_view part) {
        comment.append(comment.empty() || part.empty() ? "" : "\n").append(part);
    };
    // The line just above the first label may be a label that is mistyped.
    std::string_view title;
    for (const std::string_view line : split_at(text, '\n')) {
        if (line.ends_with("\"]") ||
            (line.starts_with('[') && label_of(line.substr(1), false) && line.ends_with(']'))) {
            refuse("{} is not a tag like [Red \"name\"]", in_quotes(line));
        }
        if (line.find('\x1B') != std::string_view::npos) {
            refuse("{} has a terminal's colour codes, which may hide a label", in_quotes(line));
        }
        title = is_rule(line) ? "" : title;
        for (Scanner scanner{line}; !scanner.at_end() && !is_rule(line);) {
            const std::optional<std::string_view> name = take_label(scanner, needs_colon);
            const std::string_view value = take_value(scanner);
            if (name) {
                tags.push_back({.name = std::string{*name}, .value = std::string{value}});
                keep(std::exchange(title, {}));
                game_has_begun = true;
            } else if (is_mislabelled_result(value)) {
                refuse("{} has a result, but not its label 结果 or Result", in_quotes(value));
            } else if (game_has_begun || after_any_label(value) || result_in_words(value)) {
                keep(value);
            } else {
                title = value;
            }
        }
    }
    return comment;
}

}  // namespace chuhe
