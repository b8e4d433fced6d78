// Vietnamese notation, which counts as Chinese does: short, as in P2-5, or in words, as in
// "Pháo 2 bình 5".
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "engine/notation/file_move.h"

namespace chuhe {

/// Takes such a move off `scanner`, if one comes next. Case and accents make no difference.
[[nodiscard]] std::optional<FileMove> scan_vietnamese_move(Scanner& scanner);

/// The length of the four words that `text` starts with, if three have their places in such a
/// move. Otherwise 0.
[[nodiscard]] std::size_t vietnamese_slip_length(std::string_view text);

}  // namespace chuhe
