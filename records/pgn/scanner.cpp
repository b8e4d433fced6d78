#include "records/pgn/scanner.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "records/encoding/escapes.h"
#include "records/loose_text.h"
#include "records/pgn/tags.h"
#include "records/writer.h"
#include "support/error.h"
#include "support/text.h"

namespace chuhe {
namespace {

using TokenKind = PgnToken::Kind;
using WordKind = MoveWord::Kind;

constexpr std::size_t kNowhere = std::string_view::npos;
constexpr std::size_t kMostTags = 1000;
constexpr std::size_t kMostTokens = 5 * GameTree::kMaxMoves;
/// How far ahead a tag's end, or the end of a remark in round brackets, is looked for.
constexpr std::size_t kLookAhead = 8192;
/// How much may stand in front of a bare FEN's first slash.
constexpr std::size_t kLongestLabel = 64;

/// A star on a move, as in "C2.5* H8+7", does not end the game. `text` follows it.
bool moves_go_on(std::string_view text) {
    MoveWord next{.kind = WordKind::Gap};
    for (; !text.empty() && next.kind == WordKind::Gap; text.remove_prefix(next.text.size())) {
        next = scan_word(text);
    }
    return next.kind == WordKind::Move || (next.kind == WordKind::Number && next.number != 1);
}

/// Whether a tag's name is FEN with a slip: a letter lost, added, changed or out of place.
bool is_nearly_fen(std::string_view name) {
    const auto has = [name](std::string_view letter) {
        return int{name.find_first_of(letter) != kNowhere};
    };
    return name != "FEN" && name.size() <= 4 && has("Ff") + has("Ee") + has("Nn") >= 2;
}

}  // namespace

const ScannedGame* PgnScanner::next() {
    std::vector<std::string> warnings;
    for (Ending ending = Ending::None; ending != Ending::EndOfText;) {
        start_game();
        do {
            ending = step();
        } while (ending == Ending::None);
        line_begun_ = false;
        const bool has_moves = progress_.main_moves + progress_.slips > 0;
        if (is_only_title(ending)) {
            if (has_moves && warnings.empty()) {
                warnings.push_back(at_line(game_.tokens.front().line,
                                           "skipped a title in which a word looks like a move"));
            }
            continue;
        }
        settle_last_prose(ending);
        if (progress_.has_header || has_moves || progress_.overflowed) {
            if (progress_.inside_container) {
                fail("the moves are cut short: }END is missing");
            }
            for (Tag& label : labels_) {
                if (std::ranges::count(game_.tags, label.name, &Tag::name) == 0) {
                    game_.tags.push_back(std::move(label));
                }
            }
            game_.warnings.insert(game_.warnings.begin(), warnings.begin(), warnings.end());
            return &game_;
        }
    }
    return nullptr;
}

void PgnScanner::start_game() {
    game_.tags.clear();
    labels_.clear();
    game_.tokens.clear();
    game_.text.clear();
    game_.warnings.clear();
    game_.result = Result::Ongoing;
    progress_ = {};
}

PgnScanner::Ending PgnScanner::step() {
    const std::string_view text = text_->peek();
    if (text.empty()) {
        return Ending::EndOfText;
    }
    if (text[0] == '\n') {
        after_move_ = false;
        follows_empty_line_ = !std::exchange(line_begun_, false);
        progress_.after_empty_line |= follows_empty_line_;
        text_->skip(1);
        return Ending::None;
    }
    if (!line_begun_ && first_folded(text).code > ' ') {
        line_begun_ = true;
        if (const std::optional<Ending> ending = start_line()) {
            return *ending;
        }
    }

    const MoveWord word = scan_word(text_->peek());
    // After its result a game has only a comment or the result again, with no empty line between.
    if (progress_.is_over && word.kind != WordKind::Gap &&
        (follows_empty_line_ || !prose_.empty() ||
         (word.text != "{" && word.kind != WordKind::Result))) {
        return Ending::NextGame;
    }
    const bool touches_move = std::exchange(after_move_, word.kind == WordKind::Move);
    switch (word.kind) {
        case WordKind::Gap: break;
        case WordKind::Number:
            progress_.has_numbers = true;
            push({.kind = TokenKind::Number, .is_reply = word.is_reply, .number = word.number}, {});
            break;
        case WordKind::Mark:
            if (word.number > 0 && word.number < 256) {
                push({.kind = TokenKind::Mark, .number = word.number}, {});
            }
            break;
        case WordKind::Move:
            settle_prose();
            push({.kind = TokenKind::Move, .move = word.move}, word.text);
            progress_.main_moves += progress_.depth == 0 ? 1U : 0U;
            break;
        case WordKind::Result:
            if (touches_move && moves_go_on(text_->peek().substr(word.text.size()))) {
                read_stray(word);
                return Ending::None;
            }
            if (progress_.depth == 0) {
                settle_prose();
                add_result(word.result);
                progress_.is_over |= progress_.has_pgn_tags;
            }
            break;
        case WordKind::Punctuation: return read_punctuation(word);
        case WordKind::Other:
            word.text.starts_with("/*") ? read_comment(2, "*/", "*/") : read_stray(word);
            return Ending::None;
    }
    text_->skip(word.text.size());
    return Ending::None;
}

/// Gives nothing if the line is to be read word by word.
std::optional<PgnScanner::Ending> PgnScanner::start_line() {
    // All the games of a file may be on one line, so its end is sought only for prose.
    std::string_view line = text_->peek(kLookAhead).substr(0, kLookAhead);
    const bool is_whole = line.size() < kLookAhead || line.find('\n') != kNowhere;
    line = line.substr(0, line.find('\n'));
    if (starts_tag(line)) {
        return read_tag();
    }
    if (is_remark_line(line)) {
        text_->skip_to_line_end();
        return Ending::None;
    }
    if (first_folded(line).code == ';' && !progress_.is_over) {
        read_line_comment();
        return Ending::None;
    }
    // "(4)" before a move is its number, as "4)" is.
    if (Scanner ahead{line}; ahead.take(U"(") && progress_.depth == 0) {
        const std::string_view number = scan_word(ahead.rest()).text;
        if (folded(number).ends_with(')') && moves_go_on(ahead.rest().substr(number.size()))) {
            text_->skip(ahead.offset());
            line = ahead.rest();
        }
    }
    if (const std::size_t start = wxf_container_ ? wxf_start_length(line) : 0; start > 0) {
        if (progress_.is_past_header() || is_only_title(Ending::NextGame)) {
            return Ending::NextGame;
        }
        settle_prose();
        progress_.has_header = progress_.inside_container = true;
        text_->skip(start);
        return Ending::None;
    }
    if ((!progress_.has_pgn_tags || progress_.is_over) &&
        may_hold_board(line.substr(0, kLongestLabel))) {
        if (const std::optional<Ending> ending = read_fen_line(line)) {
            return ending;
        }
    }
    LineShape shape = shape_of_line(line);
    if (shape.prose_length > 0 && !is_whole) {
        line = text_->peek_line();
        shape = shape_of_line(line);
    }
    if (progress_.depth == 0 && read_prose(line, shape)) {
        return Ending::None;
    }
    if (starts_next_game(shape)) {
        return Ending::NextGame;
    }
    if (may_have_comments() && prose_.is_set_off && (shape.first_number || shape.is_reply)) {
        take_prose_as_comment();
    }
    return std::nullopt;
}

PgnScanner::Ending PgnScanner::read_punctuation(const MoveWord& word) {
    const std::size_t length = word.text.size();
    const char32_t sign = first_folded(word.text).code;
    if (sign == '[' && starts_tag(text_->peek())) {
        return read_tag();
    }
    if (sign == '{') {
        read_comment(length, "}", length == 1 ? "}" : "｝");
    } else if (sign == '(') {
        read_bracket(length);
    } else if (sign == ';') {
        is_move_text(text_->peek().substr(length)) ? text_->skip(length) : read_line_comment();
    } else if (sign == ')' && progress_.depth > 0) {
        push({.kind = TokenKind::Close}, {});
        --progress_.depth;
        text_->skip(length);
    } else if (sign == '}' && std::exchange(progress_.inside_container, false)) {
        if (!prose_.empty()) {
            refuse_prose();
        }
        text_->skip_to_line_end();
        progress_.is_over = true;
    } else {
        read_stray(word);
    }
    return Ending::None;
}

void PgnScanner::add_result(Result result) {
    if (game_.result == Result::Ongoing) {
        game_.result = result;
    } else if (result != Result::Ongoing && result != game_.result) {
        fail(fmt::format("the game has two results, {} and {}", pgn_text(game_.result),
                         pgn_text(result)));
    }
    if (progress_.main_moves > 0 && !progress_.inside_container) {
        progress_.is_over = true;
        follows_empty_line_ = false;
    }
}

PgnScanner::Ending PgnScanner::read_tag() {
    if (progress_.is_past_header() || progress_.depth > 0 || is_only_title(Ending::NextGame)) {
        return Ending::NextGame;
    }
    std::string_view text = text_->peek(kLookAhead).substr(0, kLookAhead);
    if (text.size() == kLookAhead && text.find('\n') == kNowhere) {
        text = text_->peek_line();
    }
    ScannedTag scanned = scan_tag(text);
    // A game without moves or a result ends where its header starts over.
    const auto has_name = [&scanned](const Tag& tag) { return tag.name == scanned.tag.name; };
    if (progress_.has_header && std::ranges::any_of(game_.tags, has_name) &&
        (progress_.after_empty_line || !game_.tokens.empty() || !prose_.empty() ||
         scanned.tag.name == "FEN")) {
        return Ending::NextGame;
    }
    if (!progress_.has_header) {
        // What stands above the first tag is a title, but for its labels.
        start_game();
        take_labels();
    }
    settle_prose();
    if (!scanned.closed && shape_of_line(scanned.tag.value).has_moves) {
        fail("the tag " + scanned.tag.name + " is never closed, and runs into the moves");
    } else if (!scanned.closed) {
        game_.warnings.push_back(
            at_line(text_->line(), "the tag " + scanned.tag.name + " is never closed"));
    }
    add_tag(std::move(scanned.tag), game_.tags);
    progress_.has_header = progress_.has_pgn_tags = true;
    progress_.after_empty_line = false;
    text_->skip(scanned.length);
    return Ending::None;
}

void PgnScanner::add_tag(Tag tag, std::vector<Tag>& tags) {
    progress_.tag_bytes += tag.value.size();
    if (tags.size() >= kMostTags || progress_.tag_bytes > kLongestText) {
        fail("a game holds at most 1000 tags, of 1 MB in all");
        progress_.overflowed = true;
        return;
    }
    const auto older = std::ranges::find(tags, tag.name, &Tag::name);
    if (tag.name == "Result") {
        try {
            add_result(result_of_field(tag.value));
        } catch (const InputError& error) {
            fail(error.what());
        }
    } else if (is_nearly_fen(tag.name) && find_fen(tag.value)) {
        fail(fmt::format("the tag {} holds a position; is FEN meant?", tag.name));
        return;
    } else if (older != tags.end() && (tag.name == "Red" || tag.name == "Black") &&
               !older->value.empty() && !tag.value.empty() && older->value != tag.value) {
        fail(fmt::format("{} is named twice, as {} and {}", tag.name, in_quotes(older->value),
                         in_quotes(tag.value)));
    }
    game_.fen_line = tag.name == "FEN" ? text_->line() : game_.fen_line;
    if (older == tags.end()) {
        tags.push_back(std::move(tag));
    } else if (!tag.value.empty()) {
        *older = std::move(tag);
    }
}

/// From a semicolon to the end of the line.
void PgnScanner::read_line_comment() {
    const std::string_view line = text_->peek_line();
    push({.kind = TokenKind::Comment}, trimmed(line.substr(first_character(line).length)));
    text_->skip_to_line_end();
}

void PgnScanner::read_comment(std::size_t opener, std::string_view closer,
                              std::string_view other_closer) {
    text_->skip(opener);
    std::string_view text;
    std::size_t end = kNowhere;
    for (std::size_t reach = 256; end == kNowhere && reach <= kLongestText; reach *= 16) {
        text = text_->peek(reach + closer.size()).substr(0, reach + closer.size());
        end = std::min(text.find(closer), text.find(other_closer));
    }
    // The brace that was found may belong to a comment of a later game.
    const std::string_view comment = text.substr(0, end);
    const std::size_t next_game = find_tag_line(comment);
    if (end == kNowhere || (next_game != kNowhere && comment.find('{', next_game) != kNowhere)) {
        fail("a comment is never closed, or is longer than 1 MB");
        text_->skip(std::min(next_game, comment.size()));
        return;
    }
    push({.kind = TokenKind::Comment}, unescaped(comment));
    text_->skip(end + (text.substr(end).starts_with(closer) ? closer : other_closer).size());
}

void PgnScanner::read_bracket(std::size_t opener) {
    const std::string_view text = text_->peek(kLookAhead).substr(0, kLookAhead);
    const std::optional<Result> result = result_in_words(text);
    if (!result && starts_variation(text.substr(opener))) {
        text_->skip(opener);
        settle_prose();
        push({.kind = TokenKind::Open}, {});
        ++progress_.depth;
    } else if (const std::optional<std::size_t> length = bracket_length(text)) {
        const std::size_t closer = text[*length - 1] == ')' ? 1 : std::string_view{"）"}.size();
        push({.kind = TokenKind::Comment}, text.substr(opener, *length - opener - closer));
        // "(红胜)" after the last move is the result, and elsewhere a remark on a move.
        if (result && progress_.depth == 0 && progress_.main_moves > 0 &&
            game_.result == Result::Ongoing && !moves_go_on(text.substr(*length))) {
            add_result(*result);
        }
        text_->skip(*length);
    } else {
        fail("a round bracket is never closed");
        text_->skip_to_line_end();
    }
}

void PgnScanner::read_stray(const MoveWord& word) {
    settle_prose();
    if (const std::optional<Result> result = result_in_words(word.text);
        result && word.kind == WordKind::Other && progress_.main_moves > 0 &&
        progress_.depth == 0) {
        add_result(*result);
        text_->skip(word.text.size());
        return;
    }
    // The search for a slip is slow, and after one foreign word the count is only about titles.
    const std::size_t slip = progress_.foreign_words == 0 ? slip_length(text_->peek()) : 0;
    ++(slip > 0 ? progress_.slips : progress_.foreign_words);
    const std::size_t length = slip > 0 ? slip : word.text.size();
    push({.kind = TokenKind::Stray}, text_->peek().substr(0, length));
    text_->skip(length);
}

void PgnScanner::push(PgnToken token, std::string_view text) {
    if (progress_.overflowed) {
        return;
    }
    if (token.kind == TokenKind::Comment && text.size() > kLongestText) {
        token.kind = TokenKind::Fault;
        text = "a comment is longer than 1 MB";
    }
    if (game_.tokens.size() >= kMostTokens || game_.text.size() + text.size() > kLargestGame) {
        progress_.overflowed = true;
        token.kind = TokenKind::Fault;
        text = "the game is too large: it may hold 1000000 moves and 64 MB of text";
    }
    token.offset = static_cast<std::uint32_t>(game_.text.size());
    token.length = static_cast<std::uint32_t>(text.size());
    token.line = token.line == 0 ? text_->line() : token.line;
    game_.text += text;
    game_.tokens.push_back(token);
}

}  // namespace chuhe
