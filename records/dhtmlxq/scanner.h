// Cuts text into DhtmlXQ blocks and their fields. What the fields mean is the reader's business.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "records/encoding/text_stream.h"

namespace chuhe {

struct FieldValue {
    std::string text;
    std::size_t line = 0;
};

/// The fields of one game, by their names in lower case.
struct DhtmlXqBlock {
    std::map<std::string, FieldValue, std::less<>> fields;
    std::size_t line = 0;
    std::size_t size = 0;
    bool opened = false;
    bool closed = false;
    std::string error;

    [[nodiscard]] std::string_view text(std::string_view name) const {
        const auto found = fields.find(name);
        return found == fields.end() ? std::string_view{} : found->second.text;
    }
    [[nodiscard]] bool has_board_or_moves() const {
        return fields.contains("binit") || fields.contains("fen") || fields.contains("movelist");
    }
};

/// Nothing at the end of the text. Fields just above a block belong to it, and so do moves below it
/// that it lacks: pages keep the moves in a script in either place.
[[nodiscard]] std::optional<DhtmlXqBlock> next_dhtmlxq_block(TextStream& text);

}  // namespace chuhe
