#include "records/line_shape.h"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "engine/notation/words.h"
#include "records/pgn/tags.h"
#include "support/text.h"

namespace chuhe {
namespace {

using Kind = MoveWord::Kind;

/// The length of the comment that `text` starts with, if the line closes it. Only a full-width
/// brace is closed by a full-width one.
std::optional<std::size_t> comment_length(std::string_view text) {
    for (Scanner scanner{text}; !scanner.at_end();) {
        const bool may_close = scanner.rest()[0] == '}' || text[0] != '{';
        if (scanner.take() == '}' && may_close) {
            return scanner.offset();
        }
    }
    return std::nullopt;
}

class LineSurvey {
public:
    explicit LineSurvey(std::string_view text) : text_{text.substr(0, text.find('\n'))} {}

    LineShape run() && {
        shape_.is_reply = first_folded(text_).code == '.';
        // Nearly every line is settled by its first move.
        while (!shape_.has_moves && at_ < text_.size() && take_word()) {
        }
        shape_.has_moves |= has_faint_move_ && others_ == 0;
        const bool is_prose =
            others_ > 0 && !shape_.has_moves && !shape_.first_number && !shape_.starts_with_result;
        shape_.prose_length = is_prose ? at_ : 0;
        return shape_;
    }

private:
    /// False where the survey ends.
    bool take_word() {
        const std::string_view rest = text_.substr(at_);
        const MoveWord word = scan_word(rest);
        std::optional<std::size_t> length = word.text.size();
        const bool is_first = others_ == 0 && !has_faint_move_ && !shape_.first_number;
        switch (word.kind) {
            case Kind::Gap:
            case Kind::Mark: break;
            case Kind::Number:
                if (is_first) {
                    shape_.first_number = word.number;
                    shape_.is_reply = word.is_reply;
                }
                break;
            case Kind::Result: shape_.starts_with_result |= is_first; break;
            case Kind::Punctuation: length = pass_punctuation(rest, word); break;
            case Kind::Move:
            case Kind::Other:
                if (rest.starts_with("/*")) {
                    return false;
                }
                weigh(rest, word);
                break;
        }
        at_ += length.value_or(0);
        return length.has_value();
    }

    /// "e4" and "No.5" look like moves only where no other words stand beside them.
    void weigh(std::string_view rest, const MoveWord& word) {
        constexpr std::size_t kShortestPlainMove = 4;
        // Folding leaves at least one of three bytes.
        if (word.kind == Kind::Move && (word.text.size() >= 3 * kShortestPlainMove ||
                                        folded(word.text).size() >= kShortestPlainMove)) {
            shape_.has_moves = true;
        } else if (at_ + word.text.size() <= slip_end_) {
            return;
        } else if (const std::size_t slip = others_ < 2 ? slip_length(rest) : 0; slip > 0) {
            shape_.has_moves = !std::ranges::all_of(folded(rest.substr(0, slip)), is_ascii);
            has_faint_move_ = true;
            slip_end_ = at_ + slip;
        } else if (word.kind == Kind::Move) {
            has_faint_move_ = true;
        } else {
            ++others_;
        }
    }

    std::optional<std::size_t> pass_punctuation(std::string_view rest, const MoveWord& word) {
        const char32_t sign = first_folded(rest).code;
        if (sign == '{') {
            return comment_length(rest);
        }
        if (sign == ';' && is_move_text(rest)) {
            return word.text.size();
        }
        if (sign == '(' || sign == ';') {
            return sign == '(' ? bracket_length(rest).value_or(rest.size()) : rest.size();
        }
        // A closing bracket ends a variation, or the WXF container.
        if (sign == ')' || sign == '}' || starts_tag(rest)) {
            return sign == ')' || (sign == '}' && others_ > 0) ? std::optional{word.text.size()}
                                                               : std::nullopt;
        }
        ++others_;
        return word.text.size();
    }

    std::string_view text_;
    std::size_t at_ = 0;
    /// A slip may have a blank in it, and so span words.
    std::size_t slip_end_ = 0;
    LineShape shape_;
    std::size_t others_ = 0;
    bool has_faint_move_ = false;
};

/// EPD's operations that name moves, and those such as "D1 44" and `c0 "text"`, which are shaped
/// like a soldier's move.
bool starts_with_operation(std::string_view text) {
    constexpr std::array<std::string_view, 7> kNames{"am", "bm",   "pm",      "pv",
                                                     "sm", "best", "bestmove"};
    const std::string plain = folded(text.substr(0, 64));
    const std::vector<std::string_view> words = split_words(plain);
    if (words.size() < 2) {
        return !words.empty() && words[0][0] == 'D' && parse_integer<int>(words[0].substr(1));
    }
    if (parse_integer<int>(words[0].substr(1))) {
        return words[1][0] == '"' || words[0][0] == 'D' ||
               (words[0][0] == 'd' && words[1][0] <= '9');
    }
    return std::ranges::find(kNames, words[0]) != kNames.end();
}

/// The first few words of a text, without its brackets, and up to a semicolon.
struct FirstWords {
    /// In bytes. Without a limit, each of many open brackets would look through all the others.
    static constexpr std::size_t kLongestRemark = 512;

    int moves = 0;
    int others = 0;
    bool is_numbered = false;

    FirstWords(std::string_view text, bool slips_are_moves) {
        for (MoveWord word; !text.empty() && moves + others < 4;
             text.remove_prefix(word.text.size())) {
            const bool touches_move = word.kind == Kind::Move;
            word = scan_word(text);
            if (word.kind == Kind::Punctuation) {
                const char32_t sign = first_folded(text).code;
                const auto remark = sign == '{' ? comment_length(text)
                                                : bracket_length(text.substr(0, kLongestRemark));
                if (!remark || (sign != '{' && sign != '(')) {
                    break;
                }
                word.text = text.substr(0, *remark);
                continue;
            }
            is_numbered |= word.kind == Kind::Number && moves + others == 0;
            // A blank in "h9 g7" leaves what is shaped like a soldier's move.
            const bool is_other = word.kind == Kind::Other;
            const bool may_slip = slips_are_moves && !touches_move &&
                                  (is_other || (word.kind == Kind::Move && word.text.size() < 4));
            const std::size_t slip = may_slip ? slip_length(text) : 0;
            word.text = slip > 0 ? text.substr(0, slip) : word.text;
            const bool is_added =
                slips_are_moves && touches_move && first_character(text).length == word.text.size();
            if (is_other && slip == 0 && !is_added) {
                // A sentence can start with a move.
                moves -= touches_move ? 1 : 0;
                ++others;
            } else if (!word.is_decoration()) {
                ++moves;
            }
        }
    }

    [[nodiscard]] bool are_moves() const {
        return moves + (is_numbered && moves > 0 ? 1 : 0) > others;
    }
};

}  // namespace

std::optional<std::size_t> bracket_length(std::string_view text) {
    int depth = 0;
    for (std::size_t at = 0; at < text.size();) {
        const auto [code, length] = first_folded(text.substr(at));
        if (code == '[' && starts_tag(text.substr(at))) {
            break;
        }
        depth += static_cast<int>(code == '(') - static_cast<int>(code == ')');
        at += code == '{' ? comment_length(text.substr(at)).value_or(length) : length;
        if (depth == 0) {
            return at;
        }
    }
    return std::nullopt;
}

bool starts_variation(std::string_view text) {
    const FirstWords words{text.substr(0, text.find(')')), false};
    return words.others == 0 || words.are_moves();
}

bool is_move_text(std::string_view text) {
    constexpr std::size_t kLookAhead = 512;
    text = text.substr(0, kLookAhead);
    Scanner scanner{text.substr(0, text.find('\n'))};
    for (; !scanner.at_end(); scanner.take()) {
        if (!starts_with_operation(scanner.rest()) &&
            FirstWords{scanner.rest(), true}.are_moves()) {
            return true;
        }
        for (bool is_quoted = false; !scanner.at_end() && (is_quoted || scanner.peek() != ';');) {
            is_quoted = is_quoted != (scanner.take() == '"');
        }
    }
    return false;
}

LineShape shape_of_line(std::string_view text) {
    return LineSurvey{text}.run();
}

bool is_moves_after_fen(std::string_view text) {
    if (Scanner scanner{text}; scanner.take(U";") && is_move_text(text)) {
        text = scanner.rest();
    }
    return shape_of_line(text.substr(0, text.find('"'))).has_moves && !starts_with_operation(text);
}

}  // namespace chuhe
