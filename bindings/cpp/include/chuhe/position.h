// Part of <chuhe/chuhe.h>.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "chuhe/types.h"

namespace chuhe::v1 {

/// A possible position: the pieces and the side to move. It never changes, is cheap to copy, and
/// may be shared between threads. Its history belongs to a Game.
class Position {
public:
    /// The usual start.
    Position();
    /// Throws InputError for a malformed text or an impossible position.
    [[nodiscard]] static Position from_fen(std::string_view fen);

    /// With the move counters of the FEN or game that it came from. They count for neither == nor
    /// hash().
    [[nodiscard]] std::string fen() const;
    [[nodiscard]] Colour side_to_move() const;
    [[nodiscard]] std::optional<Piece> at(Square square) const;
    [[nodiscard]] bool in_check() const;

    /// In no promised order. A side that has none has lost.
    [[nodiscard]] std::vector<Move> legal_moves() const;
    /// False, and no error, for points off the board.
    [[nodiscard]] bool is_legal(Move move) const;
    /// Throws InputError if the move is illegal.
    [[nodiscard]] Position after(Move move) const;

    /// Reads a move in any notation. Throws InputError if it is malformed, illegal or ambiguous.
    [[nodiscard]] Move parse_move(std::string_view text) const;
    /// Throws InputError if the move is illegal.
    [[nodiscard]] std::string move_text(Move move, Notation notation) const;

    /// The number of sequences of legal moves that are `depth` plies long, counted on the calling
    /// thread. Throws InputError unless the depth is from 0 to 20.
    [[nodiscard]] std::uint64_t perft(int depth) const;

    /// The same for equal positions. It may change from one release to the next.
    [[nodiscard]] std::uint64_t hash() const;
    bool operator==(const Position& other) const;

private:
    friend detail::Access;
    struct State;
    explicit Position(std::shared_ptr<const State> state);

    std::shared_ptr<const State> state_;
};

}  // namespace chuhe::v1
