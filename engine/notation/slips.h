// A slip is a move with one character wrong, missing, added, or swapped with its neighbour. It
// still looks like a move, and so must never be taken for a title.
#pragma once

#include <cstddef>
#include <string_view>

namespace chuhe {

/// The length in bytes of the longest slip that `text` starts with, or 0.
[[nodiscard]] std::size_t slip_length(std::string_view text);

}  // namespace chuhe
