// The second half of reading PGN: playing a game's tokens on a board.
#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "records/game_source.h"
#include "records/loose_text.h"
#include "records/pgn/scanner.h"
#include "support/error.h"
#include "support/text.h"

namespace chuhe {
namespace {

/// The variations that hold an illegal move: for the token that opens each, the warning.
using BadVariations = std::map<std::size_t, std::string>;

/// One attempt at a game, from one start and by one set of conventions.
class TreeBuilder {
public:
    /// It leaves out the variations in `bad`, and adds those that it finds, whose legal moves are
    /// then already in the tree.
    TreeBuilder(const ScannedGame& scanned, const ParsedFen& start, Conventions conventions,
                BadVariations& bad)
        : scanned_{scanned},
          conventions_{conventions},
          bad_{bad},
          game_{start.position, start.counters} {
        lines_.push_back({.position = start.position});
    }

    Reading build() && {
        std::string error;
        for (; next_ < scanned_.tokens.size() && error.empty(); ++next_) {
            const PgnToken& token = scanned_.tokens[next_];
            try {
                take(token);
            } catch (const InputError& cause) {
                error = at_line(token.line, cause.what());
            }
        }
        if (error.empty() && lines_.size() > 1) {
            error =
                at_line(scanned_.tokens[lines_.back().opener].line, "a variation is never closed");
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
        /// The index of its bracket among the tokens.
        std::size_t opener = 0;
        bool is_dropped = false;
    };

    void take(const PgnToken& token) {
        OpenLine& line = lines_.back();
        const std::string_view text = scanned_.text_of(token);
        const std::size_t ply = game_.ply(line.node) + 1;
        switch (token.kind) {
            case PgnToken::Kind::Move:
                if (const std::optional<Move> move = find(token, ply)) {
                    line.node = game_.add_legal(line.node, *move);
                    line.last = line.position.make(*move);
                    game_.notes(line.node).preface.swap(line.preface);
                }
                break;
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
            case PgnToken::Kind::Open: open_variation(); break;
            case PgnToken::Kind::Close: close_variation(); break;
            case PgnToken::Kind::Stray: throw InputError{not_a_move(text, ply)};
            case PgnToken::Kind::Fault: throw InputError{std::string{text}};
        }
    }

    /// An illegal move is an error in the main line, and elsewhere drops its variation.
    std::optional<Move> find(const PgnToken& token, std::size_t ply) {
        OpenLine& line = lines_.back();
        try {
            return line.is_dropped
                       ? std::nullopt
                       : std::optional{find_move(line.position, token.move, conventions_,
                                                 scanned_.text_of(token), ply)};
        } catch (const InputError& cause) {
            if (lines_.size() == 1) {
                throw;
            }
            line.is_dropped = true;
            const PgnToken& first =
                *std::ranges::find(std::span{scanned_.tokens}.subspan(line.opener),
                                   PgnToken::Kind::Move, &PgnToken::kind);
            bad_[line.opener] =
                at_line(first.line, fmt::format("dropped the variation that starts with {}: {}",
                                                scanned_.text_of(first), cause.what()));
            return std::nullopt;
        }
    }

    void open_variation() {
        if (lines_.size() > GameTree::kMaxNesting) {
            throw InputError{
                fmt::format("variations are nested more than {} deep", GameTree::kMaxNesting)};
        }
        const OpenLine& outer = lines_.back();
        OpenLine inner{.position = outer.position,
                       .node = outer.node,
                       .opener = next_,
                       .is_dropped = outer.is_dropped || bad_.contains(next_)};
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
        if (!inner.is_dropped && !lines_.back().is_dropped) {
            append_comment(game_.notes(lines_.back().node).comment, inner.preface);
        }
    }

    const ScannedGame& scanned_;
    Conventions conventions_;
    BadVariations& bad_;
    std::size_t next_ = 0;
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

/// A tree only grows, so it is made again if a variation must go.
Reading attempt(const ScannedGame& scanned, const ParsedFen& start, Conventions conventions) {
    constexpr std::size_t kMostFaultsTold = 20;
    BadVariations bad;
    Reading reading = TreeBuilder{scanned, start, conventions, bad}.build();
    if (!bad.empty()) {
        reading = TreeBuilder{scanned, start, conventions, bad}.build();
    }
    for (auto& [opener, warning] : bad) {
        if (reading.warnings.size() == kMostFaultsTold) {
            reading.warnings.push_back(
                fmt::format("further variations dropped for an illegal move: {}",
                            bad.size() - kMostFaultsTold));
            break;
        }
        reading.warnings.push_back(std::move(warning));
    }
    return reading;
}

std::vector<Conventions> conventions_of(const ScannedGame& scanned) {
    ConventionClues clues;
    for (const PgnToken& token : scanned.tokens) {
        if (token.kind == PgnToken::Kind::Move) {
            clues.note(token.move);
        }
    }
    const std::string_view format = value_of(scanned, "Format");
    std::vector<Conventions> all = clues.conventions(equals_ignoring_case(format, "ICCS")
                                                         ? ConventionClues::Coordinates::AssumeIccs
                                                         : ConventionClues::Coordinates::TryBoth);
    // Some sites call Vietnamese moves WXF, but none does the opposite.
    if (equals_ignoring_case(format, "Vietnamese") && all.back().vietnamese) {
        std::erase_if(all, [](Conventions conventions) { return !conventions.vietnamese; });
    }
    return all;
}

/// The attempt that gets furthest is the one that was meant.
Reading play_tokens(const ScannedGame& scanned, const std::vector<ParsedFen>& starts) {
    const std::vector<Conventions> candidates = conventions_of(scanned);
    const auto reach = [](const Reading& reading) {
        return std::pair{reading.is_good(), reading.game->size()};
    };
    Reading best;
    for (const ParsedFen& start : starts) {
        for (const Conventions conventions : candidates) {
            Reading reading = attempt(scanned, start, conventions);
            if (!reading.is_good() || !reading.warnings.empty()) {
                if (!best.game || reach(reading) > reach(best)) {
                    best = std::move(reading);
                }
                continue;
            }
            Conventions rival = conventions;
            rival.vietnamese = true;
            if (!conventions.vietnamese && candidates.back().vietnamese &&
                value_of(scanned, "Format").empty() && attempt(scanned, start, rival).is_good()) {
                reading.warnings.emplace_back(
                    "the moves were read as WXF, and are legal as Vietnamese too; for that, put "
                    "[Format \"Vietnamese\"] above them");
            }
            return reading;
        }
    }
    return best;
}

/// A comment that is never closed may have swallowed other games, so such faults still count.
Reading pass_over_tokens(const ScannedGame& scanned) {
    const auto fault = std::ranges::find(scanned.tokens, PgnToken::Kind::Fault, &PgnToken::kind);
    return {.game = GameTree{Position::start()},
            .error =
                fault == scanned.tokens.end() ? "" : at_line(fault->line, scanned.text_of(*fault))};
}

/// Chinese notation gives Red its own numerals. If a game from the usual start has them the wrong
/// way round, Red's first move is lost, and the others may still be legal with the sides changed.
void require_first_move(const ScannedGame& scanned, Reading& reading) {
    const auto is_chinese_move = [](const PgnToken& token) {
        const auto* const move = std::get_if<FileMove>(&token.move);
        return move != nullptr && move->spelling == FileMove::Spelling::Chinese;
    };
    if (reading.game->size() < 2 || reading.game->start() != Position::start()) {
        return;
    }
    const auto first = std::ranges::find(scanned.tokens, PgnToken::Kind::Move, &PgnToken::kind);
    const PgnToken& second = *std::next(first);
    if (second.kind == PgnToken::Kind::Move && is_chinese_move(*first) && is_chinese_move(second) &&
        looks_black(first->move) && !looks_black(second.move)) {
        reading = {.error = at_line(first->line,
                                    fmt::format("the first move, {}, is written as Black's: is "
                                                "Red's missing or mistyped above it?",
                                                scanned.text_of(*first)))};
    }
}

Reading read_scanned(const ScannedGame& scanned, bool skip_moves) {
    Reading reading;
    try {
        reading = skip_moves ? pass_over_tokens(scanned) : play_tokens(scanned, starts_of(scanned));
    } catch (const InputError& error) {
        return {.error = at_line(scanned.fen_line, error.what())};
    }
    reading.warnings.insert(reading.warnings.begin(), scanned.warnings.begin(),
                            scanned.warnings.end());
    for (const auto& [name, value] : scanned.tags) {
        if (!is_derived_tag(name) && !value.empty()) {
            reading.game->set_tag(name, value);
        }
    }
    const Result tagged = result_of_text(value_of(scanned, "Result"));
    reading.game->set_result(tagged == Result::Ongoing ? scanned.result : tagged);
    if (scanned.result != Result::Ongoing && scanned.result != reading.game->result()) {
        reading.warnings.emplace_back(
            "the Result tag, which is kept, differs from the result after the moves");
    }
    require_first_move(scanned, reading);
    return reading;
}

}  // namespace

GameSource pgn_source(TextStream& text, bool wxf_container, bool skip_moves) {
    return [scanner = PgnScanner{text, wxf_container},
            skip_moves]() mutable -> std::optional<Reading> {
        const ScannedGame* const scanned = scanner.next();
        return scanned ? std::optional{read_scanned(*scanned, skip_moves)} : std::nullopt;
    };
}

}  // namespace chuhe
