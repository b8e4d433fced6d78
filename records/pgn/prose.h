// The lines of a text that are neither tags nor moves. What they are depends on what follows them:
// a title, labelled fields, a comment, a footer, or a fault.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "records/game_tree.h"

namespace chuhe {

/// The tag that is meant, if the line starts with a label such as "红方：" or "Result:". The header
/// of the WXF container has no colons.
[[nodiscard]] std::optional<std::string_view> label_of(std::string_view line,
                                                       bool needs_colon = true);

/// Whether the line is drawn with dashes or equals signs.
[[nodiscard]] bool is_rule(std::string_view line);

/// Prose that waits to be judged.
struct Prose {
    /// No more is kept than a comment may hold, and one line.
    std::string text{};
    std::size_t first_line = 0;
    /// Whether an empty line or a rule parts it from the text above.
    bool is_set_off = false;
    bool quotes_moves = false;

    void add(std::string_view line, std::size_t number, bool after_empty_line);

    [[nodiscard]] bool empty() const { return text.empty(); }
    /// Whether its first line is as short as a move or a turn that was garbled or cut off.
    [[nodiscard]] bool may_be_moves() const;

    /// Appends its labelled fields to `tags`, and returns the rest, without rules. What stands
    /// above the first label is a title and is left out, unless the game has begun. Throws
    /// InputError for a tag that is broken, or a result under a label that is not known.
    std::string sort_out(std::vector<Tag>& tags, bool game_has_begun, bool needs_colon) const;
};

}  // namespace chuhe
