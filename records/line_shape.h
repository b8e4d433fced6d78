// Tells lines of moves from the prose around them, by the shapes of their words.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace chuhe {

/// Comments and variations do not count, nor does anything from a tag on.
struct LineShape {
    /// The move number that the line starts with.
    std::optional<int> first_number{};
    /// Whether it starts with dots for the other side's move, alone or as in "1...".
    bool is_reply = false;
    bool starts_with_result = false;
    /// Whether a word looks like a move, though it may be mistyped.
    bool has_moves = false;
    /// For prose, the length in bytes up to where a tag or a longer comment starts. Otherwise 0.
    std::size_t prose_length = 0;
};

/// Of the first line in `text`.
[[nodiscard]] LineShape shape_of_line(std::string_view text);

/// The length of the round bracket that `text` starts with, unless a tag or the end comes first.
[[nodiscard]] std::optional<std::size_t> bracket_length(std::string_view text);

/// Whether a round bracket holds a variation, and not a remark as in XQWizard. `text` follows it.
[[nodiscard]] bool starts_variation(std::string_view text);

/// Whether the line that `text` starts is moves, perhaps mistyped or parted by semicolons, and not
/// a sentence that may quote some. So it tells whether a semicolon parts moves or starts a comment.
[[nodiscard]] bool is_move_text(std::string_view text);

/// Whether the text after a FEN is moves, and not a title or EPD's operations.
[[nodiscard]] bool is_moves_after_fen(std::string_view text);

}  // namespace chuhe
