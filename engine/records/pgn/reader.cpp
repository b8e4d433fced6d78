// The second half of reading PGN: playing a game's tokens on a board.
#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/records/game_source.h"
#include "engine/records/pgn/scanner.h"
#include "support/error.h"
#include "support/text.h"

namespace chuhe {
namespace {

/// One attempt at a game, from one start and by one set of conventions.
class TreeBuilder {
public:
    TreeBuilder(const ScannedGame& scanned, const ParsedFen& start, Conventions conventions)
        : scanned_{scanned}, conventions_{conventions}, game_{start.position, start.counters} {
        lines_.push_back({.position = start.position});
    }

    Reading build() && {
        std::string error;
        for (const PgnToken& token : scanned_.tokens) {
            try {
                take(token);
            } catch (const InputError& cause) {
                error = at_line(token.line, cause.what());
                break;
            }
        }
        if (error.empty() && lines_.size() > 1) {
            error = at_line(lines_.back().opened_on, "a variation is never closed");
        }
        return {.game = std::move(game_), .error = std::move(error)};
    }

private:
    /// The main line, or a variation that is still open.
    struct OpenLine {
        Position position;
        GameTree::Node node = GameTree::kRoot;
        /// The line's own last move, if it has one yet.
        std::optional<Change> last{};
        std::string preface{};
        std::size_t opened_on = 0;
    };

    void take(const PgnToken& token) {
        OpenLine& line = lines_.back();
        const std::string_view text = scanned_.text_of(token);
        const std::size_t ply = game_.ply(line.node) + 1;
        switch (token.kind) {
            case PgnToken::Kind::Move: {
                const Move move = find_move(line.position, token.move, conventions_, text, ply);
                line.node = game_.add(line.node, line.position, move);
                line.last = line.position.make(move);
                game_.notes(line.node).preface.swap(line.preface);
                break;
            }
            case PgnToken::Kind::Mark:
                if (line.last) {
                    game_.notes(line.node).marks.push_back(token.mark);
                }
                break;
            case PgnToken::Kind::Comment:
                append_comment(
                    line.last || lines_.size() == 1 ? game_.notes(line.node).comment : line.preface,
                    text);
                break;
            case PgnToken::Kind::Open: open_variation(token.line); break;
            case PgnToken::Kind::Close: close_variation(); break;
            case PgnToken::Kind::Stray:
            case PgnToken::Kind::Prose: throw InputError{not_a_move(text, ply)};
            case PgnToken::Kind::Fault: throw InputError{std::string{text}};
        }
    }

    void open_variation(std::size_t line_number) {
        if (lines_.size() > GameTree::kMaxNesting) {
            throw InputError{
                fmt::format("variations are nested more than {} deep", GameTree::kMaxNesting)};
        }
        const OpenLine& outer = lines_.back();
        OpenLine inner{.position = outer.position, .node = outer.node, .opened_on = line_number};
        if (outer.last) {
            inner.position.unmake(*outer.last);
            inner.node = game_.parent(outer.node);
        }
        lines_.push_back(std::move(inner));
    }

    void close_variation() {
        const OpenLine inner = std::move(lines_.back());
        lines_.pop_back();
        if (inner.last && !lines_.back().last) {
            throw InputError{"a variation has no move before it to replace"};
        }
        append_comment(game_.notes(lines_.back().node).comment, inner.preface);
    }

    const ScannedGame& scanned_;
    Conventions conventions_;
    GameTree game_;
    std::vector<OpenLine> lines_;
};

std::string_view value_of(const ScannedGame& scanned, std::string_view name) {
    const auto found = std::ranges::find(scanned.tags, name, &Tag::name);
    return found == scanned.tags.end() ? std::string_view{} : trimmed(found->value);
}

/// Throws InputError if the FEN is bad.
std::vector<ParsedFen> starts_of(const ScannedGame& scanned) {
    const auto first = std::ranges::find(scanned.tokens, PgnToken::Kind::Move, &PgnToken::kind);
    const std::string fen = folded(value_of(scanned, "FEN"));
    if (fen.empty() || fen == "-" || fen == "?" || equals_ignoring_case(fen, "startpos")) {
        return {{Position::start(), {}}};
    }
    return possible_starts(fen, first == scanned.tokens.end() ? nullptr : &first->move);
}

/// The attempt that gets furthest is the one that was meant.
Reading play_tokens(const ScannedGame& scanned, const std::vector<ParsedFen>& starts) {
    ConventionClues clues;
    for (const PgnToken& token : scanned.tokens) {
        if (token.kind == PgnToken::Kind::Move) {
            clues.note(token.move);
        }
    }
    const bool says_iccs = equals_ignoring_case(value_of(scanned, "Format"), "ICCS");
    const std::vector<Conventions> candidates =
        clues.conventions(says_iccs ? ConventionClues::Coordinates::AssumeIccs
                                    : ConventionClues::Coordinates::TryBoth);
    Reading best;
    for (const ParsedFen& start : starts) {
        for (const Conventions conventions : candidates) {
            Reading attempt = TreeBuilder{scanned, start, conventions}.build();
            if (attempt.is_good()) {
                return attempt;
            }
            if (!best.game || attempt.game->size() > best.game->size()) {
                best = std::move(attempt);
            }
        }
    }
    return best;
}

Reading read_scanned(const ScannedGame& scanned) {
    Reading reading;
    try {
        reading = play_tokens(scanned, starts_of(scanned));
    } catch (const InputError& error) {
        return {.error = at_line(scanned.fen_line, error.what())};
    }
    reading.warnings = scanned.warnings;
    for (const auto& [name, value] : scanned.tags) {
        // These describe the file, or are kept in other forms. The writer makes its own.
        if (name != "Game" && name != "Variant" && name != "Format" && name != "SetUp" &&
            name != "FEN" && name != "Result" && !value.empty()) {
            reading.game->set_tag(name, value);
        }
    }
    const Result tagged = result_of_text(value_of(scanned, "Result"));
    reading.game->set_result(tagged == Result::Ongoing ? scanned.result : tagged);
    if (scanned.result != Result::Ongoing && scanned.result != reading.game->result()) {
        reading.warnings.emplace_back(
            "the Result tag, which is kept, differs from the result after the moves");
    }
    return reading;
}

}  // namespace

GameSource pgn_source(TextStream& text, bool wxf_container) {
    return [scanner = PgnScanner{text, wxf_container}]() mutable -> std::optional<Reading> {
        const ScannedGame* const scanned = scanner.next();
        return scanned ? std::optional{read_scanned(*scanned)} : std::nullopt;
    };
}

}  // namespace chuhe
