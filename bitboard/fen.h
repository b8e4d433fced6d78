#pragma once

#include <string>
#include <string_view>

#include "bitboard/position.h"

namespace chuhe {

inline constexpr std::string_view kStartFen =
    "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1";

/// The two numbers at the end of a FEN.
struct MoveCounters {
    /// Counted plies since the last capture.
    int clock = 0;
    int move_number = 1;

    bool operator==(const MoveCounters&) const = default;
};

struct ParsedFen {
    Position position;
    MoveCounters counters;
};

/// What a FEN says, which may be an impossible position.
struct FenFields {
    Setup setup;
    MoveCounters counters;
};

/// Reads FEN as people write it: `w` or `r` for Red, N and B or H and E, stray blanks, any of the
/// fields after the board left out, and the spellings of links. Throws InputError, naming the
/// cause, for a malformed text or an impossible position.
[[nodiscard]] ParsedFen parse_fen(std::string_view text);

/// As parse_fen(), but only a malformed text is an error.
[[nodiscard]] FenFields parse_fen_fields(std::string_view text);

/// Undoes what links do to a FEN: the address before it, escapes such as "%20", "_" or "+" for a
/// blank, and the empty pocket "[]" that sites for many variants put after the board.
[[nodiscard]] std::string fen_from_link(std::string_view link);

/// Writes the usual form, as in kStartFen.
[[nodiscard]] std::string to_fen(const Position& position, MoveCounters counters = {});

}  // namespace chuhe
