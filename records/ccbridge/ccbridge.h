// The files of CCBridge (象棋桥): CBR is one game, CBL a library of games, and CBF one game in XML.
#pragma once

#include <string_view>

#include "records/byte_stream.h"
#include "records/game_source.h"

namespace chuhe {

/// Whether a file that starts with `bytes` is meant as CBR or CBL, even if it is cut short.
[[nodiscard]] bool is_ccbridge(std::string_view bytes);

[[nodiscard]] GameSource ccbridge_source(ByteStream bytes, EncodingChoice encoding);

/// Whether `text` starts as XML whose first element is that of CBF.
[[nodiscard]] bool is_cbf(std::string_view text);

[[nodiscard]] GameSource cbf_source(TextStream& text);

}  // namespace chuhe
