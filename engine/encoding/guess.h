// No game file declares its encoding, so it is told from the content.
#pragma once

#include <cstddef>
#include <string_view>

#include "engine/encoding/encoding.h"

namespace chuhe {

/// Counts the legal moves in a decoded text.
using MoveCounter = std::size_t (*)(std::string_view text);

struct EncodingClues {
    /// For a text that may hold moves.
    MoveCounter count_moves = nullptr;
    /// For a format that nearly always has GB18030, and no byte-order mark.
    bool is_mostly_gb = false;
};

/// The encoding of a text of which `sample` is a part, perhaps with its last character cut.
[[nodiscard]] Encoding guess_encoding(std::string_view sample, EncodingChoice choice = {},
                                      EncodingClues clues = {});

}  // namespace chuhe
