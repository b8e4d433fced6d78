// What the reader of each format gives to GameReader. Messages do not yet name the input.
#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "engine/encoding/text_stream.h"
#include "engine/records/reader.h"

namespace chuhe {

/// Gives the next game, or nothing at the end.
using GameSource = std::function<std::optional<Reading>()>;

/// Passes over the pages that have no position, with a warning on a game beside them. If there is
/// no game, the first page is the error.
[[nodiscard]] GameSource without_pages(GameSource source);

/// The MoveCounter of every text format. A game, even a bad one, is worth one more than none.
[[nodiscard]] std::size_t legal_moves_in_text(std::string_view text);

/// PGN and its tagless kin: bare moves, and with `wxf_container` the text of PlayOK and XieXie.
[[nodiscard]] GameSource pgn_source(TextStream& text, bool wxf_container);

/// One game for each line of a position list.
[[nodiscard]] GameSource list_source(TextStream& text);

/// Whether tagless `text` has a position or game on each line, and not games over several lines.
[[nodiscard]] bool is_position_list(std::string_view text, bool prefer_game_per_line);

}  // namespace chuhe
