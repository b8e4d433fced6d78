#include "engine/records/pgn/scanner.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <utility>

#include "engine/encoding/escapes.h"
#include "engine/records/pgn/tags.h"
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
    WordCensus census;
    while (!text.empty() && census.moves() + census.others() < 4) {
        const MoveWord word = scan_word(text);
        if (word.kind == WordKind::Punctuation) {
            break;
        }
        census.count(word);
        text.remove_prefix(word.text.size());
    }
    return census.others() == 0 || census.moves() > census.others() ||
           (census.first_number() && census.moves() > 0);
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
    for (Ending ending = Ending::None; ending != Ending::EndOfText;) {
        start_game();
        do {
            ending = step();
        } while (ending == Ending::None);
        end_line();
        drop_trailing_prose(ending);
        const bool has_content =
            progress_.has_header || progress_.main_moves > 0 || progress_.overflowed;
        if (has_content && (ending != Ending::NextGame || !is_only_title())) {
            if (progress_.inside_container) {
                push({.kind = TokenKind::Fault}, "the moves are cut short: }END is missing");
            }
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
    line_ = {};
}

/// A title such as "炮二平五 开局" has moves in it, and is still no game.
bool PgnScanner::is_only_title() const {
    return !progress_.has_header && progress_.has_strays &&
           progress_.main_moves <= (progress_.has_numbers ? 0U : 4U);
}

PgnScanner::Ending PgnScanner::step() {
    const std::string_view text = text_->peek();
    if (text.empty()) {
        return Ending::EndOfText;
    }
    if (text[0] == '\n') {
        progress_.after_empty_line |= !line_.begun;
        end_line();
        text_->skip(1);
        return Ending::None;
    }
    if (!line_.begun && first_folded(text).code > ' ') {
        if (const std::optional<Ending> ending = read_special_line()) {
            line_.begun = true;
            return *ending;
        }
    }

    const MoveWord word = scan_word(text_->peek());
    // Without tags, only the numbers show where the next game starts.
    if (word.kind == WordKind::Number && word.number == 1 && !line_.begun &&
        !progress_.has_pgn_tags && !progress_.inside_container && progress_.depth == 0 &&
        (progress_.has_strays ? !progress_.has_header
                              : progress_.main_moves >= 2 && progress_.has_numbers)) {
        return Ending::NextGame;
    }
    line_.census.count(word);
    line_.begun |= word.kind != WordKind::Gap;
    switch (word.kind) {
        case WordKind::Gap: break;
        case WordKind::Number: progress_.has_numbers = true; break;
        case WordKind::Mark:
            if (word.number > 0 && word.number < 256) {
                push({.kind = TokenKind::Mark, .mark = static_cast<Mark>(word.number)}, {});
            }
            break;
        case WordKind::Move:
            push({.kind = TokenKind::Move, .move = word.move}, word.text);
            progress_.main_moves += progress_.depth == 0 ? 1U : 0U;
            break;
        case WordKind::Result: return read_result(word);
        case WordKind::Punctuation: return read_punctuation(word);
        case WordKind::Other:
            if (word.text.starts_with("/*")) {
                line_.census = {};
                read_comment(2, "*/", "*/");
                return Ending::None;
            }
            push({.kind = TokenKind::Stray}, word.text);
            break;
    }
    text_->skip(word.text.size());
    return Ending::None;
}

/// Reads what can only start a line: a remark, a line of the WXF container, or a bare FEN.
std::optional<PgnScanner::Ending> PgnScanner::read_special_line() {
    const std::string_view text = text_->peek();
    const std::string_view line = text.substr(0, text.find('\n'));
    if (is_remark_line(line)) {
        text_->skip_to_line_end();
        return Ending::None;
    }
    if (wxf_container_) {
        const std::size_t start = wxf_start_length(line);
        std::optional<std::vector<Tag>> tags = scan_wxf_header(line);
        if ((start > 0 || tags) && progress_.main_moves > 0) {
            return Ending::NextGame;
        }
        if (start > 0) {
            progress_.has_header = progress_.inside_container = true;
            text_->skip(start);
            return Ending::None;
        }
        if (tags) {
            for (Tag& tag : *tags) {
                add_tag(std::move(tag));
            }
            text_->skip_to_line_end();
            return Ending::None;
        }
    }
    if (progress_.has_pgn_tags || !may_hold_board(line.substr(0, kLongestLabel))) {
        return std::nullopt;
    }
    std::optional<FoundFen> found = find_fen(line);
    if (!found) {
        return std::nullopt;
    }
    if (progress_.main_moves > 0 || (progress_.has_header && !wxf_container_)) {
        return Ending::NextGame;
    }
    add_tag({.name = "FEN", .value = std::move(found->fen)});
    Scanner after{found->after};
    after.take_blanks();
    const bool moves_follow = after.take(U"moves") || !WordCensus{after.rest()}.is_prose();
    text_->skip(line.size() - after.rest().size());
    if (!moves_follow) {
        text_->skip_to_line_end();
    }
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
        text_->skip_to_line_end();
        return Ending::Result;
    } else {
        std::string stray;
        append_utf8(stray, sign);
        line_.census.count({.kind = WordKind::Gap});
        line_.census.count({.kind = WordKind::Other});
        push({.kind = TokenKind::Stray}, stray);
        text_->skip(length);
    }
    return Ending::None;
}

PgnScanner::Ending PgnScanner::read_result(const MoveWord& word) {
    text_->skip(word.text.size());
    // A title may quote a result: "Xu Yinchuan 1-0 Lü Qin".
    if (progress_.depth > 0 || (line_.census.is_prose() && line_.census.others() > 1)) {
        return Ending::None;
    }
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
    end_line();
    if (progress_.main_moves > 0 || progress_.depth > 0) {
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
        (progress_.after_empty_line || !game_.tokens.empty() || scanned.tag.name == "FEN")) {
        return Ending::NextGame;
    }
    if (!progress_.has_header) {
        start_game();
    }
    if (!scanned.closed) {
        game_.warnings.push_back(
            at_line(text_->line(), "the tag " + scanned.tag.name + " is never closed"));
    }
    add_tag(std::move(scanned.tag));
    progress_.has_pgn_tags = line_.begun = true;
    progress_.after_empty_line = false;
    text_->skip(scanned.length);
    return Ending::None;
}

void PgnScanner::add_tag(Tag tag) {
    progress_.has_header = true;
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

/// Only at its end is it known whether a line was prose. If so, one token replaces all of its own.
void PgnScanner::end_line() {
    const auto is_stray = [](const PgnToken& token) { return token.kind == TokenKind::Stray; };
    const std::span tokens = std::span{game_.tokens}.subspan(line_.first_token);
    const auto stray =
        line_.census.others() == 0 ? tokens.end() : std::ranges::find_if(tokens, is_stray);
    const auto is_fault = [](const PgnToken& token) { return token.kind == TokenKind::Fault; };
    if (stray != tokens.end() && line_.census.is_prose() && !progress_.overflowed &&
        !(progress_.has_header && std::ranges::any_of(tokens, is_fault))) {
        PgnToken prose = *stray;
        prose.kind = TokenKind::Prose;
        game_.tokens.resize(line_.first_token);
        progress_.main_moves = line_.main_moves_before;
        if (progress_.has_header || progress_.main_moves > 0) {
            game_.tokens.push_back(prose);
        } else if (game_.tokens.empty()) {
            game_.text.clear();
            progress_.depth = 0;
        }
    } else if (stray != tokens.end()) {
        progress_.has_strays = true;
    }
    line_ = {.first_token = game_.tokens.size(), .main_moves_before = progress_.main_moves};
}

/// Prose after the last move is the next game's title or an advertisement, unless a result follows.
void PgnScanner::drop_trailing_prose(Ending ending) {
    std::size_t first = game_.tokens.size();
    while (first > 0 && game_.tokens[first - 1].kind == TokenKind::Prose) {
        --first;
    }
    if (first == game_.tokens.size() || ending == Ending::Result) {
        return;
    }
    const PgnToken& prose = game_.tokens[first];
    const std::string_view word = game_.text_of(prose);
    if (!word.starts_with("===") && !word.starts_with("---")) {
        // At the very end it is likelier a move that was cut short.
        if (progress_.main_moves == 0 || ending == Ending::EndOfText) {
            return;
        }
        game_.warnings.push_back(
            at_line(prose.line, "skipped the text after the moves, from " + in_quotes(word)));
    }
    game_.tokens.resize(first);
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
    token.line = text_->line();
    game_.text += text;
    game_.tokens.push_back(token);
}

}  // namespace chuhe
