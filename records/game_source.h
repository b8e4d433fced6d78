// What the reader of each format gives to GameReader. Messages do not yet name the input.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "records/byte_stream.h"
#include "records/encoding/text_stream.h"
#include "records/reader.h"

namespace chuhe {

/// Gives the next game, or nothing at the end. It throws InputError if no more can be found.
using GameSource = std::function<std::optional<Reading>()>;

[[nodiscard]] inline GameSource single(Reading reading) {
    return [held = std::optional{std::move(reading)}]() mutable { return std::exchange(held, {}); };
}

/// Names a format that is not read, such as an archive, by its first bytes or by its extension.
[[nodiscard]] std::optional<Reading> refusal_of_format(std::string_view bytes,
                                                       std::string_view extension);

/// Where a variation meets an illegal move.
struct DeadEnd {
    GameTree::Node last_legal;
    std::string cause;
};

/// Takes each such variation out of the game, back to where it leaves a sound line, with a warning.
void drop_bad_variations(Reading& reading, GameTree::Node main_end, std::span<const DeadEnd> ends);

/// PGN and its tagless kin: bare moves, and with `wxf_container` the text of PlayOK and XieXie.
[[nodiscard]] GameSource pgn_source(TextStream& text, bool wxf_container);

/// Whether a tagless text has a position or a game on each line, and not games over several.
[[nodiscard]] bool is_list(std::string_view text, bool prefer_game_per_line);

/// One game for each line of a position list.
[[nodiscard]] GameSource list_source(TextStream& text);

// The files of CCBridge (象棋桥): CBR is one game, CBL a library of games, and CBF one game in XML.

/// Whether a file that starts with `bytes` is meant as CBR or CBL, even if it is cut short.
[[nodiscard]] bool is_ccbridge(std::string_view bytes);

[[nodiscard]] GameSource ccbridge_source(ByteStream bytes, EncodingChoice encoding);

/// Whether `text` starts as XML whose first element is that of CBF.
[[nodiscard]] bool is_cbf(std::string_view text);

[[nodiscard]] GameSource cbf_source(TextStream& text);

}  // namespace chuhe
