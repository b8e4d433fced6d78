#include "records/pgn/scanner.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "engine/notation/slips.h"
#include "records/encoding/escapes.h"
#include "records/loose_text.h"
#include "records/pgn/tags.h"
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

/// XQWizard puts remarks in round brackets, where PGN has variations. `text` follows the bracket.
bool starts_variation(std::string_view text) {
    text = text.substr(0, text.find(')'));
    int moves = 0;
    int others = 0;
    bool numbered = false;
    for (MoveWord word; !text.empty() && moves + others < 4; text.remove_prefix(word.text.size())) {
        const bool after_move = word.kind == WordKind::Move;
        word = scan_word(text);
        if (word.kind == WordKind::Punctuation) {
            break;
        }
        numbered |= word.kind == WordKind::Number && moves + others == 0;
        moves += word.kind == WordKind::Move ? 1 : 0;
        if (word.kind == WordKind::Other) {
            // A sentence can start with a move.
            moves -= after_move ? 1 : 0;
            ++others;
        }
    }
    return others == 0 || moves > others || (numbered && moves > 0);
}

/// A star on a move, as in "C2.5* H8+7", does not end the game. `text` follows it.
bool moves_go_on(std::string_view text) {
    MoveWord next{.kind = WordKind::Gap};
    for (; !text.empty() && next.kind == WordKind::Gap; text.remove_prefix(next.text.size())) {
        next = scan_word(text);
    }
    return next.kind == WordKind::Move || (next.kind == WordKind::Number && next.number != 1);
}

/// The length of `text` before the bracket that closes it, and the length with that bracket.
std::optional<std::pair<std::size_t, std::size_t>> find_closing_bracket(std::string_view text) {
    int depth = 1;
    for (Scanner scanner{text.substr(0, kLookAhead)};
         !scanner.at_end() && !starts_tag(scanner.rest());) {
        const std::size_t before = scanner.offset();
        const char32_t code = scanner.take();
        depth += static_cast<int>(code == '(') - static_cast<int>(code == ')');
        if (depth == 0) {
            return std::pair{before, scanner.offset()};
        }
    }
    return std::nullopt;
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
                push({.kind = TokenKind::Fault}, "the moves are cut short: }END is missing");
            }
            game_.warnings.insert(game_.warnings.begin(), warnings.begin(), warnings.end());
            return &game_;
        }
    }
    return nullptr;
}

void PgnScanner::start_game() {
    game_.tags.clear();
    game_.tokens.clear();
    game_.text.clear();
    game_.warnings.clear();
    game_.result = Result::Ongoing;
    progress_ = {};
}

/// A title such as "炮二平五 开局" has moves in it, and is still no game. That is certain only
/// where a header or the number 1 starts the game after it, or where the other words are more.
bool PgnScanner::is_only_title(Ending ending) const {
    constexpr std::size_t kMostQuotedMoves = 4;
    const std::size_t like_moves = progress_.main_moves + progress_.slips;
    if (progress_.has_header || !progress_.has_strays() || progress_.has_numbers) {
        return !progress_.has_header && progress_.has_strays() && like_moves == 0;
    }
    return progress_.foreign_words > like_moves ||
           (ending == Ending::NextGame &&
            progress_.main_moves <= (progress_.foreign_words > 0 ? kMostQuotedMoves : 0));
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
    const bool touches_move = std::exchange(after_move_, word.kind == WordKind::Move);
    switch (word.kind) {
        case WordKind::Gap: break;
        case WordKind::Number: progress_.has_numbers = true; break;
        case WordKind::Mark:
            if (word.number > 0 && word.number < 256) {
                push({.kind = TokenKind::Mark, .mark = static_cast<Mark>(word.number)}, {});
            }
            break;
        case WordKind::Move:
            settle_prose();
            push({.kind = TokenKind::Move, .move = word.move}, word.text);
            progress_.main_moves += progress_.depth == 0 ? 1U : 0U;
            break;
        case WordKind::Result:
            if (!touches_move || !moves_go_on(text_->peek().substr(word.text.size()))) {
                return read_result(word);
            }
            read_stray(word);
            return Ending::None;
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
    if (const std::optional<Ending> ending = read_special_line(line)) {
        return ending;
    }
    const std::optional<Tag> label = scan_label(line);
    if (label && label->name == "Result" && progress_.main_moves > 0 && prose_.empty() &&
        result_of_text(label->value) != Result::Ongoing) {
        game_.result = result_of_text(label->value);
        text_->skip_to_line_end();
        return Ending::Result;
    }
    LineShape shape = label ? LineShape{.prose_length = line.size()} : shape_of_line(line);
    if (shape.prose_length > 0 && !is_whole) {
        line = text_->peek_line();
        shape = shape_of_line(line);
    }
    if (shape.prose_length > 0 && progress_.depth == 0) {
        prose_.add(line.substr(0, shape.prose_length), text_->line(), follows_empty_line_);
        text_->skip(shape.prose_length);
        return Ending::None;
    }
    return starts_next_game(shape) ? std::optional{Ending::NextGame} : std::nullopt;
}

/// Without tags, only the numbers and the titles show where the next game starts.
bool PgnScanner::starts_next_game(const LineShape& shape) const {
    if (!progress_.is_bare() || progress_.depth > 0) {
        return false;
    }
    const bool has_next_title =
        progress_.main_moves > 0 && progress_.has_title && !prose_.empty() && prose_.is_set_off();
    if (!shape.first_number) {
        return shape.has_moves && has_next_title;
    }
    return shape.first_number == 1 && !shape.is_blacks_number &&
           (has_next_title ||
            (progress_.has_strays() ? !progress_.has_header
                                    : progress_.main_moves >= 2 && progress_.has_numbers));
}

/// Reads what can only start a line: a remark, a line of the WXF container, or a bare FEN.
std::optional<PgnScanner::Ending> PgnScanner::read_special_line(std::string_view line) {
    if (is_remark_line(line)) {
        text_->skip_to_line_end();
        return Ending::None;
    }
    if (wxf_container_) {
        const std::size_t start = wxf_start_length(line);
        std::optional<std::vector<Tag>> tags = scan_wxf_header(line);
        if ((start > 0 || tags) && (progress_.main_moves > 0 || is_only_title(Ending::NextGame))) {
            return Ending::NextGame;
        }
        if (start > 0) {
            settle_prose();
            progress_.has_header = progress_.inside_container = true;
            text_->skip(start);
            return Ending::None;
        }
        if (tags) {
            settle_prose();
            for (Tag& tag : *tags) {
                add_tag(std::move(tag));
            }
            progress_.has_header = true;
            text_->skip_to_line_end();
            return Ending::None;
        }
    }
    return progress_.has_pgn_tags || !may_hold_board(line.substr(0, kLongestLabel))
               ? std::nullopt
               : read_fen_line(line);
}

std::optional<PgnScanner::Ending> PgnScanner::read_fen_line(std::string_view line) {
    std::optional<FoundFen> found = find_fen(line);
    if (!found) {
        return std::nullopt;
    }
    if (progress_.main_moves > 0 || is_only_title(Ending::NextGame) ||
        (progress_.has_header && !wxf_container_)) {
        return Ending::NextGame;
    }
    settle_prose();
    if (!found->title.empty()) {
        add_tag({.name = "Title", .value = std::string{found->title}});
    }
    add_tag({.name = "FEN", .value = std::move(found->fen)});
    progress_.has_header = true;
    Scanner after{found->after};
    after.take_blanks();
    const bool has_keyword = after.take(U"moves");
    const std::string_view rest = after.rest();
    const LineShape shape = shape_of_line(rest);
    const bool is_comment =
        !has_keyword && (shape.has_moves ? !is_moves_after_fen(rest) : shape.prose_length > 0);
    if (is_comment) {
        push({.kind = TokenKind::Comment}, trimmed(rest));
    }
    text_->skip(line.size() - (is_comment ? 0 : rest.size()));
    return Ending::None;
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
        text_->skip(length);
        push({.kind = TokenKind::Comment}, trimmed(text_->peek_line()));
        text_->skip_to_line_end();
    } else if (sign == ')' && progress_.depth > 0) {
        push({.kind = TokenKind::Close}, {});
        --progress_.depth;
        text_->skip(length);
    } else if (sign == '}' && std::exchange(progress_.inside_container, false)) {
        if (!prose_.empty()) {
            refuse_prose();
        }
        text_->skip_to_line_end();
        return Ending::Result;
    } else {
        read_stray(word);
    }
    return Ending::None;
}

PgnScanner::Ending PgnScanner::read_result(const MoveWord& word) {
    text_->skip(word.text.size());
    if (progress_.depth > 0) {
        return Ending::None;
    }
    settle_prose();
    game_.result = word.result;
    if (progress_.inside_container) {
        return Ending::None;
    }
    Scanner scanner{text_->peek()};
    scanner.take_blanks();
    scanner.take(U"\n");
    if (scanner.rest().starts_with('{')) {
        text_->skip(scanner.offset());
        read_comment(1, "}", "}");
    }
    return Ending::Result;
}

PgnScanner::Ending PgnScanner::read_tag() {
    if (progress_.main_moves > 0 || progress_.depth > 0 || is_only_title(Ending::NextGame)) {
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
        start_game();
        prose_ = {};
    }
    settle_prose();
    if (!scanned.closed) {
        game_.warnings.push_back(
            at_line(text_->line(), "the tag " + scanned.tag.name + " is never closed"));
    }
    add_tag(std::move(scanned.tag));
    progress_.has_header = progress_.has_pgn_tags = true;
    progress_.after_empty_line = false;
    text_->skip(scanned.length);
    return Ending::None;
}

void PgnScanner::add_tag(Tag tag) {
    progress_.tag_bytes += tag.value.size();
    if (game_.tags.size() >= kMostTags || progress_.tag_bytes > kLongestText) {
        push({.kind = TokenKind::Fault}, "a game holds at most 1000 tags, of 1 MB in all");
        progress_.overflowed = true;
        return;
    }
    if (tag.name == "FEN") {
        game_.fen_line = text_->line();
    }
    game_.tags.push_back(std::move(tag));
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
        push({.kind = TokenKind::Fault}, "a comment is never closed, or is longer than 1 MB");
        text_->skip(std::min(next_game, comment.size()));
        return;
    }
    push({.kind = TokenKind::Comment}, unescaped(comment));
    text_->skip(end + (text.substr(end).starts_with(closer) ? closer : other_closer).size());
}

void PgnScanner::read_bracket(std::size_t opener) {
    text_->skip(opener);
    const std::string_view text = text_->peek(kLookAhead);
    if (starts_variation(text.substr(0, kLookAhead))) {
        settle_prose();
        push({.kind = TokenKind::Open}, {});
        ++progress_.depth;
    } else if (const auto lengths = find_closing_bracket(text)) {
        push({.kind = TokenKind::Comment}, text.substr(0, lengths->first));
        text_->skip(lengths->second);
    } else {
        push({.kind = TokenKind::Fault}, "a round bracket is never closed");
        text_->skip_to_line_end();
    }
}

void PgnScanner::read_stray(const MoveWord& word) {
    settle_prose();
    // The search for a slip is slow, and after one foreign word the count is only about titles.
    const std::size_t slip = progress_.foreign_words == 0 ? slip_length(text_->peek()) : 0;
    ++(slip > 0 ? progress_.slips : progress_.foreign_words);
    const std::size_t length = slip > 0 ? slip : word.text.size();
    push({.kind = TokenKind::Stray}, text_->peek().substr(0, length));
    text_->skip(length);
}

/// More of the game follows the prose, which is therefore its heading, or else a fault.
void PgnScanner::settle_prose() {
    if (!prose_.empty()) {
        progress_.is_bare() && progress_.main_moves == 0 ? take_heading() : refuse_prose();
    }
}

void PgnScanner::take_heading() {
    auto [tags, comment] = std::exchange(prose_, {}).heading(progress_.has_header);
    progress_.has_title = true;
    for (Tag& tag : tags) {
        add_tag(std::move(tag));
    }
    if (comment.size() > kLongestText) {
        push({.kind = TokenKind::Fault}, "the text above the moves is longer than 1 MB");
    } else if (!comment.empty()) {
        push({.kind = TokenKind::Comment}, comment);
    }
}

void PgnScanner::refuse_prose() {
    const Prose prose = std::exchange(prose_, {});
    ++progress_.foreign_words;
    push({.kind = TokenKind::Stray, .line = prose.first_line()}, prose.first_word());
}

/// Prose after the last move is a footer, or the next game's title.
void PgnScanner::settle_last_prose(Ending ending) {
    const bool is_last = ending == Ending::EndOfText;
    if (prose_.empty() || (!progress_.has_header && progress_.main_moves == 0)) {
        return;
    }
    if (is_last && prose_.may_be_a_move() && (progress_.main_moves > 0 || !progress_.has_title)) {
        refuse_prose();
    } else if (progress_.main_moves > 0) {
        if (!prose_.is_set_off()) {
            game_.warnings.push_back(at_line(
                prose_.first_line(),
                "skipped the text after the moves, from " + in_quotes(prose_.first_word())));
        }
    } else if (progress_.is_bare() ? is_last : !prose_.starts_with_rule()) {
        settle_prose();
    }
}

void PgnScanner::push(PgnToken token, std::string_view text) {
    if (progress_.overflowed) {
        return;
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
