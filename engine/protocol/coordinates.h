#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "bitboard/move.h"

namespace chuhe::protocol {

/// How squares are written. Ranks run 0-9, or 1-10 for GUIs that are made for Western chess. One
/// text can be a legal move in both, so the base is a setting and is never guessed.
struct Coordinates {
    int rank_base = 0;

    [[nodiscard]] std::string text(Square square) const;
    [[nodiscard]] std::string text(Move move) const { return text(move.from()) + text(move.to()); }
    /// Separated by blanks.
    [[nodiscard]] std::string text(std::span<const Move> moves) const;

    /// It says nothing about legality.
    [[nodiscard]] std::optional<Move> parse(std::string_view word) const;
    /// As parse(), but throws InputError for a word that is no move.
    [[nodiscard]] Move read(std::string_view word) const;
};

}  // namespace chuhe::protocol
