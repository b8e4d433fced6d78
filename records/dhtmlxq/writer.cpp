#include <fmt/format.h>

#include <deque>
#include <optional>
#include <string>

#include "engine/notation/characters.h"
#include "records/dhtmlxq/dhtmlxq.h"
#include "records/encoding/escapes.h"
#include "records/piece_table.h"
#include "support/mapped.h"

namespace chuhe {
namespace {

std::string dhtmlxq_point(Square square) {
    return {static_cast<char>('0' + square.file()), static_cast<char>('9' - square.rank())};
}

/// Nothing for an empty text. Two bars are a line break, and the block is pasted into web pages.
std::string dhtmlxq_text_field(std::string_view name, std::string_view text) {
    const auto is_unsafe = [](std::string_view /*before*/, std::string_view rest) {
        return rest[0] == '<' || rest.starts_with("||") || rest.starts_with("|\n") ||
               (first_folded(rest).code == '[' && find_dhtmlxq_marker(rest.substr(0, 32)) == 0);
    };
    return text.empty() ? "" : dhtmlxq_field(name, replaced(escaped(text, is_unsafe), "\n", "||"));
}

std::string dhtmlxq_lines(const GameTree& game) {
    struct PendingLine {
        std::size_t parent_line;
        GameTree::Node first;
    };
    std::deque<PendingLine> pending;
    std::string moves;
    std::string comments = dhtmlxq_text_field("comment0", game.notes(GameTree::kRoot).comment);
    const auto write_line = [&](std::size_t number, std::string_view name,
                                std::optional<GameTree::Node> node) {
        std::string digits;
        for (; node; node = game.next(*node)) {
            digits += dhtmlxq_point(game.move(*node).from()) + dhtmlxq_point(game.move(*node).to());
            comments += dhtmlxq_text_field(
                number == 0 ? fmt::format("comment{}", game.ply(*node))
                            : fmt::format("comment{}_{}", number, game.ply(*node)),
                joined_comment(game.notes(*node)));
            if (game.next(game.parent(*node)) == node) {
                for (auto other = game.alternative(*node); other;
                     other = game.alternative(*other)) {
                    pending.push_back({.parent_line = number, .first = *other});
                }
            }
        }
        moves += dhtmlxq_field(name, digits);
    };

    write_line(0, "movelist", game.next(GameTree::kRoot));
    for (std::size_t number = 1; !pending.empty(); ++number, pending.pop_front()) {
        const auto [parent_line, first] = pending.front();
        write_line(number, fmt::format("move_{}_{}_{}", parent_line, game.ply(first), number),
                   first);
    }
    return moves + comments;
}

}  // namespace

std::string dhtmlxq_field(std::string_view name, std::string_view value) {
    return fmt::format("[DhtmlXQ_{0}]{1}[/DhtmlXQ_{0}]\n", name, value);
}

WrittenGame write_dhtmlxq(const GameTree& game) {
    constexpr std::array<std::string_view, 4> kResults{"未知", "红胜", "黑胜", "和棋"};
    WrittenGame written{.bytes = "[DhtmlXQ]\n"};
    std::string& text = written.bytes;
    for (const auto& [name, tag] : kDhtmlXqFields) {
        text += dhtmlxq_text_field(name, game.tag(tag));
    }
    text += dhtmlxq_field("result", kResults[static_cast<std::size_t>(game.result())]);

    std::string points;
    for (const std::optional<Square> square : piece_table_of(game.start())) {
        points += square ? dhtmlxq_point(*square) : "99";
    }
    text += dhtmlxq_field("binit", points);
    if (game.start().side_to_move() == Colour::Black || game.start_counters() != MoveCounters{}) {
        text += dhtmlxq_field("fen", game.start_fen());
    }
    text += dhtmlxq_lines(game) + "[/DhtmlXQ]\n";

    warn_of_losses(game, "DhtmlXQ", mapped(kDhtmlXqFields, &DhtmlXqField::tag), written.warnings);
    return written;
}

}  // namespace chuhe
