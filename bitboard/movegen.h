// Legal moves. A side that has none has lost, whether or not it is in check.
#pragma once

#include "bitboard/move.h"
#include "bitboard/position.h"

namespace chuhe {

[[nodiscard]] MoveList legal_moves(const Position& position);
[[nodiscard]] MoveList legal_captures(const Position& position);
[[nodiscard]] MoveList legal_quiets(const Position& position);

/// The size of legal_moves(), found without listing them.
[[nodiscard]] int count_legal_moves(const Position& position);
[[nodiscard]] bool has_legal_move(const Position& position);

/// Safe for any Move at all, even one whose squares do not exist.
[[nodiscard]] bool is_legal(const Position& position, Move move);

/// Whether the side to move is in check.
[[nodiscard]] bool in_check(const Position& position);

/// Whether a legal move would give check, directly or by discovery.
[[nodiscard]] bool gives_check(const Position& position, Move move);

}  // namespace chuhe
