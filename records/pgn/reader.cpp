// The second half of reading PGN: playing a game's tokens on a board.
#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/notation/move_order.h"
#include "records/game_source.h"
#include "records/loose_text.h"
#include "records/pgn/scanner.h"
#include "records/writer.h"
#include "support/refuse.h"
#include "support/text.h"

namespace chuhe {
namespace {

/// One attempt at a game, from one start and by one set of conventions.
class TreeBuilder {
public:
    TreeBuilder(const ScannedGame& scanned, const ParsedFen& start, Conventions conventions)
        : scanned_{scanned}, conventions_{conventions}, game_{start.position, start.counters} {
        lines_.push_back({.position = start.position, .order = {start.position, start.counters}});
    }

    Reading build() && {
        Reading reading;
        std::size_t text_line = 0;
        try {
            for (const PgnToken& token : scanned_.tokens) {
                text_line = token.line;
                take(token);
            }
            if (lines_.size() > 1) {
                text_line = lines_.back().text_line;
                refuse("a variation is never closed");
            }
            lines_[0].order.note_end();
        } catch (const InputError& cause) {
            reading.error = at_line(text_line, cause.what());
        }
        reading.game = std::move(game_);
        drop_bad_variations(reading, lines_[0].node, dead_ends_);
        return reading;
    }

private:
    /// The main line, or a variation that is still open.
    struct OpenLine {
        Position position;
        MoveOrder order;
        GameTree::Node node = GameTree::kRoot;
        /// The line's own last move, if it has one yet.
        std::optional<Change> last{};
        std::string preface{};
        std::size_t text_line = 0;
        bool is_dropped = false;
    };

    void take(const PgnToken& token) {
        OpenLine& line = lines_.back();
        const std::string_view text = scanned_.text_of(token);
        switch (token.kind) {
            case PgnToken::Kind::Move:
            case PgnToken::Kind::Number: advance(line, token); break;
            case PgnToken::Kind::Mark:
                if (line.last && !line.is_dropped) {
                    game_.notes(line.node).marks.push_back(static_cast<Mark>(token.number));
                }
                break;
            case PgnToken::Kind::Comment:
                append_comment((line.last && !line.is_dropped) || lines_.size() == 1
                                   ? game_.notes(line.node).comment
                                   : line.preface,
                               text);
                break;
            case PgnToken::Kind::Open: open_variation(token.line); break;
            case PgnToken::Kind::Close: close_variation(); break;
            case PgnToken::Kind::Stray:
                throw InputError{not_a_move(text, game_.ply(line.node) + 1)};
            case PgnToken::Kind::Fault: throw InputError{std::string{text}};
        }
    }

    /// A move that is illegal or out of order is an error in the main line, and elsewhere drops its
    /// variation.
    void advance(OpenLine& line, const PgnToken& token) {
        std::optional<Move> move;
        try {
            if (!line.is_dropped && token.kind == PgnToken::Kind::Number) {
                line.order.note_number(token.number, token.is_reply);
            } else if (!line.is_dropped) {
                const Move found = find_move(line.position, token.move, conventions_,
                                             scanned_.text_of(token), game_.ply(line.node) + 1);
                line.order.note_move(token.move);
                move = found;
            }
        } catch (const InputError& cause) {
            if (lines_.size() == 1) {
                throw;
            }
            line.is_dropped = true;
            dead_ends_.push_back({line.node, at_line(token.line, cause.what())});
        }
        if (move) {
            line.node = game_.add_legal(line.node, *move);
            line.last = line.position.make(*move);
            game_.notes(line.node).preface.swap(line.preface);
        }
    }

    void open_variation(std::size_t text_line) {
        if (lines_.size() > GameTree::kMaxNesting) {
            refuse("variations are nested more than {} deep", GameTree::kMaxNesting);
        }
        const OpenLine& outer = lines_.back();
        Position position = outer.position;
        if (outer.last) {
            position.unmake(*outer.last);
        }
        lines_.push_back({.position = position,
                          .order = MoveOrder{position.side_to_move()},
                          .node = outer.last ? game_.parent(outer.node) : outer.node,
                          .text_line = text_line,
                          .is_dropped = outer.is_dropped});
    }

    void close_variation() {
        const OpenLine inner = std::move(lines_.back());
        lines_.pop_back();
        if (inner.last && !lines_.back().last) {
            refuse("a variation has no move before it to replace");
        }
        if (!inner.is_dropped) {
            append_comment(game_.notes(lines_.back().node).comment, inner.preface);
        }
    }

    const ScannedGame& scanned_;
    Conventions conventions_;
    GameTree game_;
    std::vector<OpenLine> lines_;
    std::vector<DeadEnd> dead_ends_;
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

/// If no attempt is sound, the one that gets furthest is the one that was meant.
Reading play_tokens(const ScannedGame& scanned, const std::vector<ParsedFen>& starts) {
    ConventionClues clues;
    for (const PgnToken& token : scanned.tokens) {
        if (token.kind == PgnToken::Kind::Move) {
            clues.note(token.move);
        }
    }
    const auto has_format = [format = value_of(scanned, "Format")](std::string_view name) {
        return equals_ignoring_case(format, name);
    };
    std::vector<Conventions> all =
        clues.conventions(has_format("ICCS") ? ConventionClues::Coordinates::AssumeIccs
                                             : ConventionClues::Coordinates::TryBoth);
    // Some sites call Vietnamese moves WXF, but none does the opposite.
    if (has_format("Vietnamese") && all.back().vietnamese) {
        std::erase_if(all, [](Conventions conventions) { return !conventions.vietnamese; });
    }
    const auto reach = [](const Reading& reading) {
        return std::pair{reading.is_good(), reading.game->size()};
    };
    Reading best;
    for (const ParsedFen& start : starts) {
        for (const Conventions conventions : all) {
            Reading reading = TreeBuilder{scanned, start, conventions}.build();
            if (reading.is_good() && clues.are_twofold() && !conventions.vietnamese &&
                !has_format("WXF")) {
                const Reading rival = TreeBuilder{scanned, start, all.back()}.build();
                if (rival.is_good() && rival.warnings.size() <= reading.warnings.size() &&
                    to_pgn(*rival.game) != to_pgn(*reading.game)) {
                    return {.error = at_line(scanned.tokens[0].line, kTwoGames) +
                                     R"(; put [Format "WXF"] or [Format "Vietnamese"] above them)"};
                }
            }
            if (reading.is_good() && reading.warnings.empty()) {
                return reading;
            }
            if (!best.game || reach(reading) > reach(best)) {
                best = std::move(reading);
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
    reading.warnings.insert(reading.warnings.begin(), scanned.warnings.begin(),
                            scanned.warnings.end());
    if (reading.game) {
        reading.game->set_result(scanned.result);
        for (const auto& [name, value] : scanned.tags) {
            if (!is_derived_tag(name) && !value.empty()) {
                reading.game->set_tag(name, value);
            }
        }
    }
    return reading;
}

}  // namespace

GameSource pgn_source(TextStream& text, bool wxf_container) {
    return [scanner = PgnScanner{text, wxf_container}]() mutable {
        const ScannedGame* const scanned = scanner.next();
        return scanned ? std::optional{read_scanned(*scanned)} : std::nullopt;
    };
}

}  // namespace chuhe
