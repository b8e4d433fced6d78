#pragma once

#include "bitboard/position.h"

namespace chuhe::sliced {

/// Lists the moves that the side which has just moved might make next: all that are legal after
/// some reply, and a few that are legal after none. Like a MoveWriter it writes from `next` on, at
/// most as many as a MoveList has room for, and returns their end.
[[nodiscard]] Move* list_candidates(const Position& position, Move* next);

}  // namespace chuhe::sliced
