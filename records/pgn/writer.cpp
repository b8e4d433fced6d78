#include "records/writer.h"

#include <cstddef>
#include <optional>
#include <utility>

#include "engine/notation/characters.h"
#include "records/encoding/escapes.h"

namespace chuhe {
namespace {

void write_pgn_tag(std::string& text, std::string_view name, std::string_view value) {
    const auto breaks_line = [](std::string_view /*before*/, std::string_view rest) {
        return rest[0] == '\n';
    };
    const std::string safe =
        replaced(replaced(escaped(value, breaks_line), "\\", "\\\\"), "\"", "\\\"");
    text.append("[").append(name).append(" \"").append(safe).append("\"]\n");
}

class MoveTextWriter {
public:
    MoveTextWriter(const GameTree& game, Notation notation, std::string tags)
        : game_{game}, notation_{notation}, text_{std::move(tags)}, line_start_{text_.size()} {}

    std::string write() && {
        write_comment(game_.notes(GameTree::kRoot).comment);
        if (const std::optional<Node> first = game_.next(GameTree::kRoot)) {
            write_line(*first, game_.start());
        }
        write_word(pgn_text(game_.result()));
        text_ += "\n\n";
        return std::move(text_);
    }

private:
    using Node = GameTree::Node;

    static constexpr std::size_t kLineBytes = 79;

    void write_line(Node first, Position position) {
        for (std::optional<Node> node = first; node; node = game_.next(*node)) {
            write_move(*node, position);
            if (game_.next(game_.parent(*node)) == node) {
                for (auto other = game_.alternative(*node); other;
                     other = game_.alternative(*other)) {
                    opening_ = true;
                    interrupted_ = true;
                    write_line(*other, position);
                    text_ += ')';
                    interrupted_ = true;
                }
            }
            position.make(game_.move(*node));
        }
    }

    void write_move(Node node, const Position& position) {
        const Notes& notes = game_.notes(node);
        write_comment(notes.preface);
        const bool red = position.side_to_move() == Colour::Red;
        std::string word;
        if (red || interrupted_) {
            const std::size_t plies = game_.ply(node) - 1 + index_of(game_.start().side_to_move());
            word = std::to_string(game_.start_counters().move_number + static_cast<int>(plies / 2));
            word += red ? ". " : "... ";
        }
        word += spell(position, game_.move(node));
        interrupted_ = false;
        bool has_room_for_sign = true;
        for (const Mark mark : notes.marks) {
            const bool as_sign = std::exchange(has_room_for_sign, false) && mark <= Mark::Dubious;
            word += as_sign ? text_of(mark) : " $" + std::to_string(static_cast<int>(mark));
        }
        write_word(word);
        write_comment(notes.comment);
    }

    /// Readers of PGN expect ICCS as "H2-E2".
    [[nodiscard]] std::string spell(const Position& position, Move move) const {
        std::string text = move_text(position, move, notation_);
        if (notation_ == Notation::Iccs) {
            text = {static_cast<char>('A' + move.from().file()), text[1], '-',
                    static_cast<char>('A' + move.to().file()), text[3]};
        }
        return text;
    }

    void write_comment(std::string_view comment) {
        // Many readers take a bracket at the start of a line for the next game.
        const auto is_unsafe = [](std::string_view before, std::string_view rest) {
            return rest[0] == '}' || (rest[0] == '[' && before.ends_with('\n'));
        };
        if (!comment.empty()) {
            write_word("{" + escaped(comment, is_unsafe) + "}");
            interrupted_ = true;
        }
    }

    void write_word(std::string_view word) {
        if (text_.size() > line_start_) {
            const bool fits = text_.size() - line_start_ + word.size() + 2 <= kLineBytes;
            text_ += fits ? ' ' : '\n';
            line_start_ = fits ? line_start_ : text_.size();
        }
        if (std::exchange(opening_, false)) {
            text_ += '(';
        }
        text_ += word;
    }

    const GameTree& game_;
    Notation notation_;
    std::string text_;
    std::size_t line_start_;
    /// Whether a move of Black's would need its number.
    bool interrupted_ = true;
    /// Whether the next word opens a variation.
    bool opening_ = false;
};

std::string_view format_tag(Notation notation) {
    switch (notation) {
        case Notation::Iccs: return "ICCS";
        case Notation::Wxf: return "WXF";
        case Notation::Vietnamese: return "Vietnamese";
        default: return "Chinese";
    }
}

}  // namespace

std::string to_pgn(const GameTree& game, Notation notation) {
    std::string tags;
    write_pgn_tag(tags, "Game", "Chinese Chess");
    for (const Tag& tag : game.tags()) {
        write_pgn_tag(tags, tag.name, tag.value);
    }
    write_pgn_tag(tags, "Result", pgn_text(game.result()));
    if (game.start() != Position::start() || game.start_counters() != MoveCounters{}) {
        write_pgn_tag(tags, "FEN", game.start_fen());
    }
    write_pgn_tag(tags, "Format", format_tag(notation));
    tags += '\n';
    return MoveTextWriter{game, notation, std::move(tags)}.write();
}

std::string_view pgn_text(Result result) {
    switch (result) {
        case Result::RedWins: return "1-0";
        case Result::BlackWins: return "0-1";
        case Result::Draw: return "1/2-1/2";
        case Result::Ongoing: break;
    }
    return "*";
}

}  // namespace chuhe
