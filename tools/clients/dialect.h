#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "bitboard/fen.h"
#include "engine/protocol/coordinates.h"

namespace chuhe::clients {

enum class Protocol : std::uint8_t { Uci, Ucci, XBoard };

/// "uci", "ucci" or "xboard", which is also the first command of each.
[[nodiscard]] std::string_view name_of(Protocol protocol);

/// The FEN letters of the horse and the elephant.
enum class Letters : std::uint8_t { NB, HE };
/// What follows the side to move in a FEN: "- - 0 1", or "0 1".
enum class FenTail : std::uint8_t { Full, Short };

/// How an engine writes moves and positions.
struct Dialect {
    /// The number of Red's back rank: 0 or 1.
    int first_rank = 0;
    Letters letters = Letters::NB;
    FenTail tail = FenTail::Full;

    [[nodiscard]] protocol::Coordinates coordinates() const { return {first_rank}; }
    [[nodiscard]] std::string text(Move move) const { return coordinates().text(move); }
    /// Says nothing about legality.
    [[nodiscard]] std::optional<Move> parse_move(std::string_view text) const {
        return coordinates().parse(text);
    }
    [[nodiscard]] char letter(Piece piece) const;
    [[nodiscard]] std::string fen(const Position& position, MoveCounters counters = {}) const;

    bool operator==(const Dialect&) const = default;
};

}  // namespace chuhe::clients
