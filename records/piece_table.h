// What XQF and DhtmlXQ share: a position is the points of the 32 pieces of a set, in a fixed order,
// and neither format knows marks or a comment before a move.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "records/game_tree.h"

namespace chuhe {

/// Red's back rank, cannons and soldiers, then Black's. An empty slot is a piece off the board.
using PieceTable = std::array<std::optional<Square>, 32>;

[[nodiscard]] PieceTable piece_table_of(const Position& position);

/// Throws InputError if two pieces share a point.
[[nodiscard]] BySquare<Piece> board_of(const PieceTable& table);

/// A move's preface and comment as one text.
[[nodiscard]] std::string joined_comment(const Notes& notes);

/// Warns of the marks of `game`, and of its tags that are not among `kept_tags`.
void warn_of_losses(const GameTree& game, std::string_view format,
                    std::span<const std::string_view> kept_tags,
                    std::vector<std::string>& warnings);

}  // namespace chuhe
