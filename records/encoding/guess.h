// No game format declares its encoding, so it is told from the content.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "records/encoding/encoding.h"

namespace chuhe {

/// Where the guess would be wrong, our writers put this word, and then label_value().
inline constexpr std::string_view kEncodingLabel = "ChuheEncoding";

/// The encoding's name, and a character whose bytes change if the text is saved in another one.
[[nodiscard]] std::string label_value(Encoding encoding);

/// The encoding that a label names, if the text still has it.
[[nodiscard]] std::optional<Encoding> labelled_encoding(std::string_view sample);

/// Counts the legal moves in a decoded text.
using CountMoves = std::size_t (*)(std::string_view text);

struct EncodingClues {
    /// For a text that may hold moves.
    CountMoves count_moves = nullptr;
    /// For a format that nearly always has GB18030, and no byte-order mark.
    bool is_mostly_gb = false;
};

/// The encoding of a text of which `sample` is a part, perhaps with its last character cut.
[[nodiscard]] Encoding guess_encoding(std::string_view sample, EncodingChoice choice = {},
                                      EncodingClues clues = {});

}  // namespace chuhe
