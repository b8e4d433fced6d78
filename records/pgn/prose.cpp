#include "records/pgn/prose.h"

#include <algorithm>
#include <array>
#include <utility>

#include "engine/notation/words.h"
#include "records/encoding/text_stream.h"
#include "support/text.h"

namespace chuhe {
namespace {

struct Label {
    std::string_view tag;
    std::u32string_view simplified;
    std::u32string_view traditional;
};

constexpr auto kLabels = std::to_array<Label>({
    {"Title", U"标题", U"標題"},     {"Category", U"分类", U"分類"},
    {"Event", U"赛事", U"賽事"},     {"Round", U"轮次", U"輪次"},
    {"Group", U"组别", U"組別"},     {"Table", U"台次", U"臺次"},
    {"Date", U"日期", U"日期"},      {"Site", U"地点", U"地點"},
    {"Red", U"红方", U"紅方"},       {"Black", U"黑方", U"黑方"},
    {"RedTeam", U"红队", U"紅隊"},   {"BlackTeam", U"黑队", U"黑隊"},
    {"Result", U"结果", U"結果"},    {"Result", U"result", U"result"},
    {"Opening", U"布局", U"佈局"},   {"Opening", U"开局", U"開局"},
    {"Annotator", U"评论", U"評論"}, {"Author", U"作者", U"作者"},
    {"Source", U"来源", U"來源"},
});

bool is_rule(std::string_view line) {
    return line.starts_with("===") || line.starts_with("---");
}

}  // namespace

std::optional<Tag> scan_label(std::string_view line) {
    const char32_t first = ascii_lower(first_folded(line).code);
    for (const auto& [tag, simplified, traditional] : kLabels) {
        if (first != simplified[0] && first != traditional[0]) {
            continue;
        }
        Scanner scanner{line};
        if (scanner.take(simplified) || scanner.take(traditional)) {
            scanner.take_blanks();
            if (scanner.take(U":")) {
                scanner.take_blanks();
                return Tag{.name = std::string{tag}, .value = std::string{trimmed(scanner.rest())}};
            }
        }
    }
    return std::nullopt;
}

void Prose::add(std::string_view line, std::size_t number, bool after_empty_line) {
    if (empty()) {
        first_line_ = number;
        after_empty_line_ = after_empty_line;
    }
    if (text_.size() <= kLongestText) {
        text_.append(trimmed(line)).append("\n");
    }
}

std::string_view Prose::first_word() const {
    return scan_word(text_).text;
}

bool Prose::starts_with_rule() const {
    return is_rule(text_);
}

bool Prose::may_be_a_move() const {
    constexpr std::size_t kLongestMove = 6;
    std::size_t characters = 0;
    Scanner scanner{text_};
    for (; scanner.peek() > ' ' && characters < kLongestMove; scanner.take()) {
        ++characters;
    }
    return scanner.peek() == '\n' && !starts_with_rule() && !scan_label(text_);
}

Prose::Heading Prose::heading(bool game_has_begun) const {
    Heading heading;
    for (std::string_view rest = text_; !rest.empty();) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(line.size() + 1);
        if (std::optional<Tag> tag = scan_label(line)) {
            heading.tags.push_back(std::move(*tag));
        } else if ((game_has_begun || !heading.tags.empty()) && !is_rule(line)) {
            heading.comment.append(heading.comment.empty() ? "" : "\n").append(line);
        }
    }
    return heading;
}

}  // namespace chuhe
