// Telling FEN and moves from the titles and remarks around them.
#pragma once

#include <cstddef>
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

/// Counts the words of a line, to judge whether it is moves with a slip in them, or prose.
class WordCensus {
public:
    WordCensus() = default;
    explicit WordCensus(std::string_view line);

    void count(const MoveWord& word);

    [[nodiscard]] std::size_t moves() const { return moves_; }
    [[nodiscard]] std::size_t others() const { return others_; }
    /// The move number that the line starts with.
    [[nodiscard]] std::optional<int> first_number() const { return first_number_; }
    [[nodiscard]] bool is_prose() const { return others_ > moves_ && moves_ < 2 && !first_number_; }

private:
    std::size_t moves_ = 0;
    std::size_t others_ = 0;
    std::optional<int> first_number_;
    bool after_move_ = false;
};

/// Whether the line starts with "#", "%" or "//".
[[nodiscard]] bool is_remark_line(std::string_view line);

/// A result as a tag or field has it: "1-0", 红胜, 红先和, or W, L and D from Red's side.
[[nodiscard]] Result result_of_text(std::string_view text);

}  // namespace chuhe
