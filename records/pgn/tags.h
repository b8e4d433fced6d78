// The header lines of PGN, and of the WXF container.
#pragma once

#include <cstddef>
#include <string_view>

#include "records/game_tree.h"

namespace chuhe {

/// Whether `text` starts with a bracket, a name and a quote.
[[nodiscard]] bool starts_tag(std::string_view text);

/// Where the first line of `text` that starts with a tag begins, or npos. The first does not count.
[[nodiscard]] std::size_t find_tag_line(std::string_view text);

struct ScannedTag {
    Tag tag;
    /// In bytes.
    std::size_t length = 0;
    bool closed = true;
};

/// The tag that `text` starts with; starts_tag() must hold. One that never closes ends with its
/// line.
[[nodiscard]] ScannedTag scan_tag(std::string_view text);

/// The length of the "START{" that `text` starts with, or 0.
[[nodiscard]] std::size_t wxf_start_length(std::string_view text);

}  // namespace chuhe
