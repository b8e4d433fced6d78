#include "records/piece_table.h"

#include <fmt/format.h>

#include <algorithm>

#include "support/refuse.h"
#include "support/text.h"

namespace chuhe {
namespace {

Piece piece_of_slot(std::size_t slot) {
    constexpr std::string_view kLetters = "RNBAKABNRCCPPPPPrnbakabnrccppppp";
    return Piece::from_letter(kLetters[slot]).value();
}

}  // namespace

PieceTable piece_table_of(const Position& position) {
    PieceTable table;
    Bitboard placed;
    for (std::size_t slot = 0; slot < table.size(); ++slot) {
        const Piece piece = piece_of_slot(slot);
        const Bitboard left = position.pieces(piece.colour(), piece.type()).without(placed);
        // Each side's slots run from its own right.
        for (const Square square : left) {
            if (!table[slot] || piece.colour() == Colour::Red) {
                table[slot] = square;
            }
        }
        if (table[slot]) {
            placed.toggle(*table[slot]);
        }
    }
    return table;
}

BySquare<Piece> board_of(const PieceTable& table) {
    BySquare<Piece> board;
    for (std::size_t slot = 0; slot < table.size(); ++slot) {
        if (const std::optional<Square> square = table[slot]) {
            if (board[*square]) {
                refuse("bad starting position: two pieces stand on {}", square->text());
            }
            board[*square] = piece_of_slot(slot);
        }
    }
    return board;
}

std::string joined_comment(const Notes& notes) {
    std::string comment = notes.preface;
    append_comment(comment, notes.comment);
    return comment;
}

void warn_of_losses(const GameTree& game, std::string_view format,
                    std::span<const std::string_view> kept_tags,
                    std::vector<std::string>& warnings) {
    std::string lost;
    for (const Tag& tag : game.tags()) {
        if (std::ranges::none_of(kept_tags, [&tag](std::string_view kept) {
                return equals_ignoring_case(kept, tag.name);
            })) {
            lost.append(lost.empty() ? "" : ", ").append(tag.name);
        }
    }
    if (!lost.empty()) {
        warnings.push_back(fmt::format("{} cannot hold these tags: {}", format, lost));
    }
    bool has_marks = false;
    bool has_prefaces = false;
    for (std::size_t node = 1; node <= game.size(); ++node) {
        const Notes& notes = game.notes(static_cast<GameTree::Node>(node));
        has_marks |= !notes.marks.empty();
        has_prefaces |= !notes.preface.empty();
    }
    if (has_marks) {
        warnings.push_back(fmt::format("{} cannot hold marks such as ! and ?", format));
    }
    if (has_prefaces) {
        warnings.push_back(
            fmt::format("{} cannot hold a comment before a move, so it now follows it", format));
    }
}

}  // namespace chuhe
