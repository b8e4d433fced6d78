// The scanner's rules for text outside tags and comments: whether it is a title, a label, a comment
// or a fault, and whether it starts the next game.

#include <fmt/format.h>

#include <utility>

#include "records/loose_text.h"
#include "records/pgn/scanner.h"
#include "records/pgn/tags.h"
#include "records/writer.h"
#include "support/error.h"
#include "support/text.h"

namespace chuhe {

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

/// False if the line is not prose.
bool PgnScanner::read_prose(std::string_view line, const LineShape& shape) {
    const auto label = label_of(line, !wxf_container_ || progress_.inside_container);
    const bool is_set_off = prose_.empty() ? follows_empty_line_ : prose_.is_set_off;
    const bool quotes_moves = shape.has_moves && is_set_off && may_have_comments() &&
                              !shape.first_number && !shape.is_reply && !is_move_text(line);
    line = line.substr(0, label || quotes_moves ? std::string_view::npos : shape.prose_length);
    const bool follows_moves = progress_.main_moves > 0 && prose_.empty();
    if (line.empty()) {
        return false;
    }
    if (const auto result = follows_moves && !is_set_off ? result_in_words(line) : std::nullopt) {
        add_result(*result);
        text_->skip(line.size());
        return true;
    }
    // XQStudio closes a game with a rule, and its last comment stands above that.
    if (is_rule(line) && may_have_comments() && !labels_.empty() && prose_.is_set_off &&
        !is_rule(prose_.text)) {
        take_prose_as_comment();
    }
    prose_.add(line, text_->line(), follows_empty_line_);
    prose_.quotes_moves |= quotes_moves;
    // A label below the moves starts the next game's heading, unless this game is plainly meant.
    if (label && follows_moves &&
        (label == "Result" ? !is_set_off || game_.result == Result::Ongoing
                           : !is_set_off && !progress_.has_title && !wxf_container_)) {
        push({.kind = PgnToken::Kind::Comment}, take_labels());
    }
    text_->skip(line.size());
    return true;
}

/// Without tags, only the numbers and the titles show where the next game starts.
bool PgnScanner::starts_next_game(const LineShape& shape) const {
    if (progress_.is_over) {
        return shape.has_moves;
    }
    if (!progress_.is_bare() || progress_.depth > 0 || shape.is_reply) {
        return false;
    }
    const bool has_next_title =
        progress_.main_moves > 0 && progress_.has_title && prose_.is_set_off;
    if (!shape.first_number) {
        return shape.has_moves && has_next_title;
    }
    return shape.first_number == 1 &&
           (has_next_title ||
            (progress_.has_strays() ? !progress_.has_header
                                    : progress_.main_moves >= 2 && progress_.has_numbers));
}

std::optional<PgnScanner::Ending> PgnScanner::read_fen_line(std::string_view line) {
    std::optional<FoundFen> found = find_fen(line);
    if (!found) {
        return std::nullopt;
    }
    if (progress_.is_past_header() || progress_.has_header || is_only_title(Ending::NextGame)) {
        return Ending::NextGame;
    }
    settle_prose();
    if (!found->title.empty()) {
        add_tag({.name = "Title", .value = std::string{found->title}}, labels_);
    }
    add_tag({.name = "FEN", .value = std::move(found->fen)}, game_.tags);
    progress_.has_header = true;
    Scanner after{found->after};
    after.take_blanks();
    const bool has_keyword = after.take(U"moves");
    const std::string_view rest = after.rest();
    const LineShape shape = shape_of_line(rest);
    const bool is_comment =
        !has_keyword && (shape.has_moves ? !is_moves_after_fen(rest) : shape.prose_length > 0);
    if (is_comment) {
        push({.kind = PgnToken::Kind::Comment}, trimmed(rest));
    }
    text_->skip(line.size() - (is_comment ? 0 : rest.size()));
    return Ending::None;
}

/// More of the game follows the prose, which is therefore its heading, or else a fault.
void PgnScanner::settle_prose() {
    if (prose_.empty()) {
        return;
    }
    if (!progress_.is_bare() || progress_.main_moves > 0) {
        refuse_prose();
    } else if (const std::string comment = take_labels(); !comment.empty()) {
        push({.kind = PgnToken::Kind::Comment}, comment);
    }
    progress_.has_title = true;
}

/// Empties the prose, and returns what is neither a label nor a title.
std::string PgnScanner::take_labels() {
    const Prose prose = std::exchange(prose_, {});
    std::vector<Tag> found;
    std::string comment;
    try {
        comment = prose.sort_out(found, progress_.has_header || progress_.main_moves > 0,
                                 !wxf_container_);
    } catch (const InputError& error) {
        push({.kind = PgnToken::Kind::Fault, .line = prose.first_line}, error.what());
    }
    for (Tag& label : found) {
        if (const std::size_t at = label.value.find(" 1.");
            at != std::string_view::npos && shape_of_line(label.value.substr(at)).has_moves) {
            fail(fmt::format("the moves are on the line of the label for {}; start a new line",
                             label.name));
        }
        // The WXF container has a player as "name ; rating ;;".
        const std::size_t end = label.value.find(';');
        if (end != std::string_view::npos && (label.name == "Red" || label.name == "Black")) {
            const std::string_view rest = std::string_view{label.value}.substr(end + 1);
            add_tag({label.name + "Elo", std::string{trimmed(rest.substr(0, rest.find(';')))}},
                    labels_);
            label.value = std::string{trimmed(label.value.substr(0, end))};
        }
        add_tag(std::move(label), labels_);
    }
    return comment;
}

void PgnScanner::take_prose_as_comment() {
    push({.kind = PgnToken::Kind::Comment}, trimmed(std::exchange(prose_, {}).text));
}

void PgnScanner::refuse_prose() {
    const Prose prose = std::exchange(prose_, {});
    ++progress_.foreign_words;
    push({.kind = PgnToken::Kind::Stray, .line = prose.first_line}, scan_word(prose.text).text);
}

/// Prose after the last move is a footer, or the next game's title.
void PgnScanner::settle_last_prose(Ending ending) {
    const bool is_last = ending == Ending::EndOfText;
    if (prose_.empty() || (!progress_.has_header && progress_.main_moves == 0)) {
        return;
    }
    const bool may_go_on = !progress_.is_over && (progress_.main_moves > 0 || !progress_.has_title);
    if (const auto result = result_in_words(prose_.text); result && is_last && may_go_on) {
        add_result(*result);
        take_labels();
    } else if (is_last && may_go_on && prose_.may_be_moves()) {
        refuse_prose();
    } else if (is_last && prose_.quotes_moves) {
        take_prose_as_comment();
    } else if (progress_.is_past_header()) {
        if (may_go_on && !prose_.is_set_off && !label_of(prose_.text)) {
            game_.warnings.push_back(
                at_line(prose_.first_line, "skipped the text after the moves, from " +
                                               in_quotes(scan_word(prose_.text).text)));
        }
        if (is_last) {
            take_labels();
        }
    } else if (progress_.is_bare() ? is_last : !is_rule(prose_.text)) {
        settle_prose();
    }
}

}  // namespace chuhe
