// A board and a score, as people see them.
#pragma once

#include <string>

#include "bitboard/position.h"
#include "eval/score.h"

namespace chuhe::cli {

/// The board as lines for standard output: Chinese pieces on a UTF-8 terminal, letters elsewhere,
/// and colour where it is welcome. `last_move` is marked if there is one.
[[nodiscard]] std::string draw_board(const Position& position, Move last_move = Move{});

/// A score for people, such as "+35" or "mate in 3".
[[nodiscard]] std::string describe(Score score);

}  // namespace chuhe::cli
