#include "records/positions/position_list.h"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>
#include <variant>

#include "engine/notation/notation.h"
#include "records/game_source.h"
#include "records/line_shape.h"
#include "records/loose_text.h"
#include "records/pgn/prose.h"
#include "support/refuse.h"
#include "support/text.h"

namespace chuhe {
namespace {

/// A line cut into its parts, none of them checked yet.
struct LineParts {
    std::optional<std::string> fen{};
    /// The FEN and all that comes before it.
    std::string_view head{};
    std::string_view title{};
    std::string_view moves{};
    std::string_view operations{};
    Result result = Result::Ongoing;
    /// Whether the line says where it starts, and so cannot be the sequel of the line above.
    bool stands_alone = false;
};

/// The first move in `text`, unless another word comes first.
std::optional<WrittenMove> leading_move(std::string_view text) {
    for (MoveWord word{.kind = MoveWord::Kind::Gap}; !text.empty() && word.is_decoration();) {
        word = scan_word(text);
        if (word.kind == MoveWord::Kind::Move) {
            return word.move;
        }
        text.remove_prefix(word.text.size());
    }
    return std::nullopt;
}

bool take_keyword(Scanner& scanner, std::u32string_view keyword) {
    Scanner ahead = scanner;
    while (std::u32string_view{U" \t,|\"'"}.find(ahead.peek()) != std::u32string_view::npos) {
        ahead.take();
    }
    if (!ahead.take(keyword) || is_ascii_letter(ahead.peek())) {
        return false;
    }
    scanner = ahead;
    return true;
}

/// The length of `text` before its operations or its remark.
std::size_t length_of_moves(std::string_view text) {
    Scanner scanner{text};
    for (char32_t last = ' '; !scanner.at_end(); last = scanner.take()) {
        const char32_t code = scanner.peek();
        if (code == '"' || (code == '#' && (last == ' ' || last == '\t')) ||
            (code == ';' && !is_move_text(scanner.rest()))) {
            break;
        }
    }
    return scanner.offset();
}

/// Nothing if the line holds neither a position nor moves.
std::optional<LineParts> split_line(std::string_view line) {
    LineParts parts;
    const std::optional<FoundFen> found = find_fen(line);
    Scanner scanner{found ? found->after : line};
    if (found) {
        parts.fen = found->fen;
        parts.head = line.substr(0, line.size() - found->after.size());
        parts.title = found->title;
        parts.stands_alone = true;
        scanner.take(U"\"");
    } else {
        take_keyword(scanner, U"position");
        parts.stands_alone = take_keyword(scanner, U"startpos");
    }
    const bool has_keyword = take_keyword(scanner, U"moves");
    scanner.take_blanks();
    if (!found) {
        scanner.take(U"\"");
    }
    std::string_view rest = scanner.rest();
    if (const MoveWord first = scan_word(rest);
        first.kind == MoveWord::Kind::Result && leading_move(rest.substr(first.text.size()))) {
        parts.result = first.result;
        parts.stands_alone = true;
        rest.remove_prefix(first.text.size());
    }

    const std::string_view moves = rest.substr(0, length_of_moves(rest));
    if (!parts.stands_alone && !shape_of_line(moves).has_moves) {
        return std::nullopt;
    }
    if (!found || has_keyword || is_moves_after_fen(rest)) {
        parts.moves = moves;
        rest.remove_prefix(moves.size() + (rest.substr(moves.size()).starts_with('"') ? 1 : 0));
    }
    parts.operations = rest;
    return parts;
}

void add_operation(std::vector<Operation>& operations, std::string_view text) {
    text = trimmed(text.substr(std::min(text.find_first_not_of(" \t,|"), text.size())));
    if (text.empty()) {
        return;
    }
    const std::string_view name = text.substr(0, text.find_first_of(" \t"));
    std::string_view value = trimmed(text.substr(name.size()));
    if (value.size() > 1 && value.front() == '"' && value.back() == '"') {
        value = value.substr(1, value.size() - 2);
    }
    operations.push_back({.name = std::string{name}, .value = std::string{value}});
}

std::vector<Operation> split_operations(std::string_view text) {
    std::vector<Operation> operations;
    std::string operation;
    bool quoted = false;
    while (!text.empty() && (quoted || !is_remark_line(text.substr(0, 3)))) {
        const Character character = quoted ? first_character(text) : first_folded(text);
        text.remove_prefix(character.length);
        quoted = quoted != (character.code == '"');
        if (character.code == ';' && !quoted) {
            add_operation(operations, std::exchange(operation, {}));
        } else {
            append_utf8(operation, character.code);
        }
    }
    add_operation(operations, operation);
    return operations;
}

Game play_line(const LineParts& parts) {
    const auto first = leading_move(parts.moves);
    std::optional<std::string> cause;
    for (const ParsedFen& start : parts.fen ? possible_starts(*parts.fen, first ? &*first : nullptr)
                                            : std::vector{ParsedFen{Position::start(), {}}}) {
        try {
            Game game{start.position, start.counters};
            play_moves(game, parts.moves, MoveSource::File);
            return game;
        } catch (const InputError& error) {
            cause = cause.value_or(error.what());
        }
    }
    throw InputError{cause.value()};
}

class ListReader {
public:
    explicit ListReader(TextStream& text, DecorationCheck check = {})
        : text_{&text}, check_{std::move(check)} {}

    /// Throws InputError for a bad line, after moving past it.
    std::optional<ListedPosition> next() {
        while (!text_->peek().empty()) {
            const std::size_t number = text_->line();
            const std::string line = text_->take_line();
            try {
                if (std::optional<ListedPosition> position = read_line(line)) {
                    position->line = number;
                    return position;
                }
            } catch (const InputError& error) {
                throw InputError{at_line(number, error.what())};
            }
        }
        return std::nullopt;
    }

private:
    std::optional<ListedPosition> read_line(std::string_view line) {
        if (line.size() > kLongestText) {
            refuse("the line is longer than 1 MB");
        }
        const std::string plain = folded(line);
        if (trimmed(plain).starts_with(';')) {
            // With a position in it, the whole line is meant to be left out.
            pass_over(find_fen(line) ? "" : line);
            return std::nullopt;
        }
        if (is_remark_line(plain) ||
            plain.find_first_not_of(" \t\v\f,\"-=\x1A") == std::string::npos) {
            return std::nullopt;
        }
        const std::optional<LineParts> parts = split_line(line);
        if (!parts) {
            if (past_title_ || has_perft_count(plain)) {
                refuse("expected a FEN or moves, not {}", in_quotes(trimmed(line)));
            }
            pass_over(line);
            return std::nullopt;
        }
        past_title_ = true;
        pass_over(parts->head);
        const std::string_view moves = trimmed(parts->moves);
        const MoveWord last = scan_word(moves.substr(moves.find_last_of(" \t") + 1));
        return ListedPosition{
            .game = play_line(*parts),
            .title = std::string{parts->title},
            .operations = split_operations(parts->operations),
            .result = last.kind == MoveWord::Kind::Result ? last.result : parts->result};
    }

    void pass_over(std::string_view text) const {
        if (check_) {
            check_(text);
        }
    }

    static bool has_perft_count(std::string_view line) {
        const std::size_t semicolon = line.find(';');
        return semicolon != std::string_view::npos &&
               std::ranges::any_of(split_operations(line.substr(semicolon)), [](const auto& found) {
                   return parse_integer<int>(found.name.substr(1)) &&
                          parse_integer<std::uint64_t>(found.value);
               });
    }

    TextStream* text_;
    DecorationCheck check_;
    bool past_title_ = false;
};

template <class Action>
bool succeeds(Action action) {
    try {
        action();
        return true;
    } catch (const InputError&) {
        return false;
    }
}

/// What the first lines of a text are.
struct LineTally {
    /// Lines that say where they start, and lines of moves that do not.
    int standing = 0;
    int bare = 0;
    int labels = 0;
    /// Of the bare lines: those that are legal from the start, those of them that are long, and
    /// those that are not legal after the lines above.
    int legal_alone = 0;
    int long_alone = 0;
    int illegal_in_sequence = 0;
    /// Their numbers of plies, with 0 for one that is not legal from the start.
    std::set<std::size_t> lengths;
    bool starts_standing = false;
    /// Whether prose parts two of the lines.
    bool is_divided = false;
};

/// WXF and Chinese moves count from the mover's seat, so Black's reply is often legal as a first
/// move too. Gives the number of plies.
std::size_t plies_alone(const LineParts& parts, bool prefer_game_per_line) {
    std::size_t plies = 0;
    succeeds([&] { plies = play_line(parts).moves().size(); });
    const std::optional<WrittenMove> first = leading_move(parts.moves);
    const bool may_be_a_reply = plies == 1 && first && !std::holds_alternative<PointMove>(*first) &&
                                (looks_black(*first) || !prefer_game_per_line);
    return may_be_a_reply ? 0 : plies;
}

LineTally tally_lines(std::string_view text, bool prefer_game_per_line) {
    constexpr int kEnoughLines = 50;
    constexpr std::size_t kLongLine = 6;
    LineTally tally;
    bool after_prose = false;
    Game sequence;
    while (!text.empty() && tally.standing + tally.bare < kEnoughLines) {
        const std::string_view line = trimmed(text.substr(0, text.find('\n')));
        text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
        const bool is_label = label_of(line) && !find_fen(line);
        tally.labels += is_label ? 1 : 0;
        if (is_remark_line(line) || is_rule(line) || line.starts_with(';')) {
            continue;
        }
        const std::optional<LineParts> parts = is_label ? std::nullopt : split_line(line);
        if (!parts) {
            after_prose |= tally.standing + tally.bare > 0 && shape_of_line(line).prose_length > 0;
            continue;
        }
        tally.is_divided = after_prose;
        if (parts->stands_alone) {
            tally.starts_standing |= tally.standing++ + tally.bare == 0;
            succeeds([&] { sequence = play_line(*parts); });
        } else {
            tally.illegal_in_sequence +=
                succeeds([&] { play_moves(sequence, parts->moves); }) ? 0 : 1;
            const std::size_t plies = plies_alone(*parts, prefer_game_per_line);
            ++tally.bare;
            tally.legal_alone += plies > 0 ? 1 : 0;
            tally.lengths.insert(plies);
            tally.long_alone += plies >= kLongLine ? 1 : 0;
        }
    }
    return tally;
}

}  // namespace

bool is_list(std::string_view text, bool prefer_game_per_line) {
    const LineTally lines = tally_lines(text, prefer_game_per_line);
    if (lines.labels > (lines.standing + lines.bare > 1 ? 1 : 0) ||
        (lines.is_divided && lines.bare > 0)) {
        return false;
    }
    if (lines.bare == 0 || lines.standing + lines.bare == 1) {
        return lines.standing > 0;
    }
    const bool all_alone = lines.legal_alone == lines.bare;
    if (lines.illegal_in_sequence == 0 || (all_alone && prefer_game_per_line) ||
        (lines.starts_standing && lines.standing == 1)) {
        return all_alone && prefer_game_per_line;
    }
    // A game with a wrong or missing move can have lines that are legal alone, if they are short
    // and few. One that is missing also leaves them uneven.
    const bool are_openings =
        lines.illegal_in_sequence >= 3 && (lines.lengths.size() == 1 || lines.legal_alone >= 8);
    return 2 * lines.legal_alone > lines.bare &&
           (lines.long_alone >= 2 || lines.standing > 0 || are_openings);
}

GameSource list_source(TextStream& text) {
    return [reader = ListReader{text}]() mutable -> std::optional<Reading> {
        try {
            const std::optional<ListedPosition> position = reader.next();
            if (!position) {
                return std::nullopt;
            }
            GameTree game{position->game};
            game.set_result(position->result);
            game.set_tag("Title", position->title);
            for (const auto& [name, value] : position->operations) {
                append_comment(game.notes(GameTree::kRoot).comment, name);
                append_comment(game.notes(GameTree::kRoot).comment, value);
            }
            return Reading{.game = std::move(game)};
        } catch (const InputError& error) {
            return Reading{.error = error.what()};
        }
    };
}

void visit_positions(std::istream& input, std::string_view name, const PositionVisitor& visit,
                     const DecorationCheck& check) {
    TextStream text{input, kMovesOnly};
    ListReader reader{text, check};
    const auto next = [&] { return naming_errors(name, [&] { return reader.next(); }); };
    std::optional<ListedPosition> position = next();
    if (!position) {
        refuse("{}: no position found; expected a FEN or moves on each line", name);
    }
    while (position && visit(*position)) {
        position = next();
    }
}

std::vector<ListedPosition> read_positions(std::istream& input, std::string_view name) {
    std::vector<ListedPosition> positions;
    visit_positions(input, name, [&positions](const ListedPosition& position) {
        positions.push_back(position);
        return true;
    });
    return positions;
}

std::vector<ListedPosition> read_positions(const std::filesystem::path& path) {
    std::ifstream input = open_input(path);
    return read_positions(input, path.string());
}

}  // namespace chuhe
