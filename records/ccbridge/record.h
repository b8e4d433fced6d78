// The codes that all of CCBridge's formats share, and the way from their records to games.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "records/game_source.h"
#include "records/raw_game.h"

namespace chuhe::ccbridge {

void set_result(RawGame& record, std::uint32_t code);
void set_kind(RawGame& record, std::uint32_t code);
void set_move_number(RawGame& record, std::uint32_t number);

/// Rows count from Black's side. Empty if the point is off the board.
[[nodiscard]] std::optional<Square> square_at(std::uint32_t column, std::uint32_t row);

/// Gives the next record, or nothing at the end. It throws InputError if no more can be found.
using RecordSource = std::function<std::optional<RawGame>()>;

[[nodiscard]] GameSource games_of(RecordSource records);

}  // namespace chuhe::ccbridge
