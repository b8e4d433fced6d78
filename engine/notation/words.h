// Cuts move text into words by their shapes, since blanks may be missing:
// "1.兵七进一炮2平32.相三进五".
#pragma once

#include <cstdint>
#include <string_view>

#include "engine/notation/written_move.h"
#include "engine/verdict.h"

namespace chuhe {

struct MoveWord {
    enum class Kind : std::uint8_t {
        /// One blank, dot, comma or bar, or HTML's `<br>` or `&nbsp;`.
        Gap,
        Number,
        /// A run of `!` and `?`, or `$` and a number.
        Mark,
        Move,
        Result,
        /// One bracket or semicolon.
        Punctuation,
        Other
    };

    Kind kind = Kind::Other;
    std::string_view text{};
    WrittenMove move{};
    Result result = Result::Ongoing;
    /// The move number; or the mark's number in PGN, which is 0 for one that has none.
    int number = 0;
    /// Whether dots after a move number stand in for the first move of its turn, as in "1...".
    bool is_reply = false;

    [[nodiscard]] bool is_decoration() const {
        return kind == Kind::Gap || kind == Kind::Number || kind == Kind::Mark;
    }
};

/// Whether `text` starts with what remains of a move that was saved in an encoding without its
/// characters, such as "??8??7".
[[nodiscard]] bool is_garbled(std::string_view text);

/// The length in bytes of the longest slip that `text` starts with, or 0. A slip is a move with one
/// character wrong, missing, added, or swapped with its neighbour, or one that is garbled. It still
/// looks like a move, and so must never be taken for a title.
[[nodiscard]] std::size_t slip_length(std::string_view text);

/// The word that `text` starts with. It is empty only if `text` is.
[[nodiscard]] MoveWord scan_word(std::string_view text);

}  // namespace chuhe
