#include "records/game_tree.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include "bitboard/movegen.h"
#include "engine/notation/characters.h"
#include "support/refuse.h"
#include "support/text.h"

namespace chuhe {
namespace {

void require_tag_name(std::string_view name) {
    if (is_derived_tag(name)) {
        refuse("the tag {} follows from the game, and cannot be set", in_quotes(name));
    }
    // Readers give White's tags to Red.
    bool fits = !name.empty() && name.size() <= kLongestTagName && !Scanner{name}.take(U"white");
    for (std::string_view rest = name; fits && !rest.empty();) {
        const Character next = first_character(rest);
        fits = !next.is_malformed() && is_tag_character(next.code) && fold(next.code) == next.code;
        rest.remove_prefix(next.length);
    }
    if (!fits) {
        refuse("{} cannot be the name of a tag", in_quotes(name));
    }
}

}  // namespace

bool is_tag_character(char32_t code) {
    return is_ascii_letter(code) || is_ascii_digit(code) || code == '_' || code == '-' ||
           (code >= 0x80 && code != U'“' && code != U'”');
}

bool is_derived_tag(std::string_view name) {
    constexpr std::array<std::string_view, 6> kDerived{"Game",   "Result", "FEN",
                                                       "Format", "SetUp",  "Variant"};
    return std::ranges::any_of(
        kDerived, [name](std::string_view tag) { return equals_ignoring_case(tag, name); });
}

std::string text_of(Mark mark) {
    constexpr std::array<std::string_view, 7> kSigns{"$0", "!", "?", "!!", "??", "!?", "?!"};
    const auto number = static_cast<std::size_t>(mark);
    return number < kSigns.size() ? std::string{kSigns[number]} : fmt::format("${}", number);
}

GameTree::GameTree(const Position& start, MoveCounters counters)
    : start_{start}, counters_{counters}, nodes_(1) {}

GameTree::GameTree(const Game& game) : GameTree{game.start_position(), game.start_counters()} {
    Node node = kRoot;
    for (const Move move : game.moves()) {
        node = add_legal(node, move);
    }
}

std::string_view GameTree::tag(std::string_view name) const {
    const auto found = std::ranges::find_if(
        tags_, [name](const Tag& tag) { return equals_ignoring_case(tag.name, name); });
    return found == tags_.end() ? std::string_view{} : found->value;
}

void GameTree::set_tag(std::string_view name, std::string_view value) {
    const auto found = std::ranges::find_if(
        tags_, [name](const Tag& tag) { return equals_ignoring_case(tag.name, name); });
    if (found == tags_.end()) {
        if (!value.empty()) {
            require_tag_name(name);
            tags_.push_back({.name = std::string{name}, .value = std::string{value}});
        }
    } else if (value.empty()) {
        tags_.erase(found);
    } else {
        found->value = value;
    }
}

GameTree::Node GameTree::add(Node parent, const Position& position, Move move) {
    if (!is_legal(position, move)) {
        refuse("illegal move {} at ply {}: {}", move.text(), ply(parent) + 1,
               why_illegal(position, move));
    }
    return add_legal(parent, move);
}

GameTree::Node GameTree::add_legal(Node parent, Move move) {
    const std::size_t ply = at(parent).ply + 1U;
    const Node elder = at(parent).last_child;
    const std::size_t nesting = at(parent).nesting + (elder == kRoot ? 0U : 1U);
    if (ply > Game::kMaxPlies) {
        refuse("a game holds at most {} plies", Game::kMaxPlies);
    }
    if (nesting > kMaxNesting) {
        refuse("variations are nested more than {} deep at ply {}", kMaxNesting, ply);
    }
    if (size() >= kMaxMoves) {
        refuse("a game holds at most {} moves in all", kMaxMoves);
    }
    nodes_.reserve(kUsualMoves);
    const auto node = static_cast<Node>(nodes_.size());
    nodes_.push_back({.move = move,
                      .ply = static_cast<std::uint16_t>(ply),
                      .nesting = static_cast<std::uint16_t>(nesting),
                      .parent = parent});
    (elder == kRoot ? at(parent).first_child : at(elder).next_sibling) = node;
    at(parent).last_child = node;
    return node;
}

void GameTree::keep_only(const std::vector<bool>& kept) {
    std::vector<Entry> old = std::exchange(nodes_, {{.notes = notes(kRoot)}});
    std::vector<Node> renumbered(old.size());
    for (std::size_t number = 1; number < old.size(); ++number) {
        if (Entry& entry = old[number]; kept[number]) {
            renumbered[number] =
                add_legal(renumbered[static_cast<std::size_t>(entry.parent)], entry.move);
            notes(renumbered[number]) = std::move(entry.notes);
        }
    }
}

std::vector<GameTree::Node> GameTree::main_line() const {
    std::vector<Node> line;
    for (std::optional<Node> node = next(kRoot); node; node = next(*node)) {
        line.push_back(*node);
    }
    return line;
}

Game GameTree::game_to(Node node) const {
    std::vector<Move> backwards;
    for (; node != kRoot; node = parent(node)) {
        backwards.push_back(move(node));
    }
    Game game{start_, counters_};
    for (const Move played : std::views::reverse(backwards)) {
        game.play(played);
    }
    return game;
}

Game GameTree::game() const {
    const std::vector<Node> line = main_line();
    return game_to(line.empty() ? kRoot : line.back());
}

void append_comment(std::string& comment, std::string_view more) {
    if (!comment.empty() && !more.empty()) {
        comment += ' ';
    }
    comment += more;
}

}  // namespace chuhe
