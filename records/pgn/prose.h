// The lines of a text that are neither tags nor moves. What they are depends on what follows them:
// a title, labelled fields, an opening comment, a footer, or a fault.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "records/game_tree.h"

namespace chuhe {

/// A line such as "红方：胡荣华", which CCBridge's text export has, as the tag that it stands for.
[[nodiscard]] std::optional<Tag> scan_label(std::string_view line);

/// Prose that waits to be judged.
class Prose {
public:
    /// What stands above a game's moves, without the title.
    struct Heading {
        std::vector<Tag> tags{};
        /// The lines after the first label, or all of them in a game that has begun.
        std::string comment{};
    };

    void add(std::string_view line, std::size_t number, bool after_empty_line);

    [[nodiscard]] bool empty() const { return text_.empty(); }
    [[nodiscard]] std::size_t first_line() const { return first_line_; }
    [[nodiscard]] std::string_view first_word() const;
    /// Whether an empty line or a rule parts it from the text above.
    [[nodiscard]] bool is_set_off() const { return after_empty_line_ || starts_with_rule(); }
    [[nodiscard]] bool starts_with_rule() const;
    /// Whether its first line is one word, as short as a move that was garbled or cut off.
    [[nodiscard]] bool may_be_a_move() const;
    [[nodiscard]] Heading heading(bool game_has_begun) const;

private:
    /// No more is kept than a comment may hold, and one line.
    std::string text_;
    std::size_t first_line_ = 0;
    bool after_empty_line_ = false;
};

}  // namespace chuhe
