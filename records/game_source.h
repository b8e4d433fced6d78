// What the reader of each format gives to GameReader. Messages do not yet name the input.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

#include "records/encoding/text_stream.h"
#include "records/reader.h"

namespace chuhe {

/// Gives the next game, or nothing at the end. It throws InputError if no more can be found.
using GameSource = std::function<std::optional<Reading>()>;

/// The bad Reading that stands for an exception.
[[nodiscard]] Reading reading_of(const InputError& error);

/// Passes over the pages that have no position, with a warning on a game beside them. If there is
/// no game, the first page is the error.
[[nodiscard]] GameSource without_pages(GameSource source);

/// PGN and its tagless kin: bare moves, and with `wxf_container` the text of PlayOK and XieXie.
[[nodiscard]] GameSource pgn_source(TextStream& text, bool wxf_container, bool skip_moves = false);

/// How a tagless text is laid out: games over several lines, or a position or game on each.
enum class TextLayout : std::uint8_t { Games, List, DoubtfulList };

[[nodiscard]] TextLayout layout_of(std::string_view text, bool prefer_game_per_line);

/// One game for each line of a position list.
[[nodiscard]] GameSource list_source(TextStream& text, TextLayout layout);

}  // namespace chuhe
