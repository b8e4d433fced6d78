// No game format declares its encoding, so it is told from the content.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "engine/encoding/encoding.h"

namespace chuhe {

/// Where the guess would be wrong, our writers put this word, and then the name of the encoding.
inline constexpr std::string_view kEncodingLabel = "ChuheEncoding";

/// The encoding named after kEncodingLabel. The text may have been saved in another one since.
[[nodiscard]] std::optional<Encoding> labelled_encoding(std::string_view sample);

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
