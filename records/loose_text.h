// Telling FEN and moves from the titles and remarks around them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bitboard/fen.h"
#include "engine/notation/words.h"

namespace chuhe {

struct FoundFen {
    /// Folded to ASCII, and not yet known to be valid.
    std::string fen;
    /// What stands before it, unless that only says that a FEN follows.
    std::string_view title{};
    /// The rest of the line.
    std::string_view after;
};

/// A quick test for the slash between two ranks, which a link may have escaped.
[[nodiscard]] bool may_hold_board(std::string_view text);

/// The first thing in `line` that is meant as a FEN, with as many fields as it has.
[[nodiscard]] std::optional<FoundFen> find_fen(std::string_view line);

/// What `fen` can mean, likeliest first: two positions if it has no side to move and `first_move`
/// is there to show who starts. Throws InputError as parse_fen() does.
[[nodiscard]] std::vector<ParsedFen> possible_starts(std::string_view fen,
                                                     const WrittenMove* first_move);

/// Whether the line starts with "#", "%" or "//".
[[nodiscard]] bool is_remark_line(std::string_view line);

/// The result that `text` starts with, in any words: "1-0", 红方胜, 红先和, "Black wins".
[[nodiscard]] std::optional<Result> result_in_words(std::string_view text);

/// A tag's or a field's result, which may also be W, L or D from Red's side, or be left open.
/// Throws InputError for anything else.
[[nodiscard]] Result result_of_field(std::string_view text);

}  // namespace chuhe
