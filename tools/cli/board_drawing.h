#pragma once

#include <string>

#include "bitboard/position.h"

namespace chuhe::cli {

/// The board as lines for standard output: Chinese pieces on a UTF-8 terminal, letters elsewhere,
/// and colour where it is welcome. `last_move` is marked if there is one.
[[nodiscard]] std::string draw_board(const Position& position, Move last_move = Move{});

}  // namespace chuhe::cli
