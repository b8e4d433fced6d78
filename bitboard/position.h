#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "bitboard/bitboard.h"
#include "bitboard/line.h"
#include "bitboard/move.h"
#include "bitboard/twin_set.h"
#include "bitboard/zobrist.h"
#include "support/error.h"

namespace chuhe {

/// Pieces on points and a side to move, as they came from outside: not yet known to be possible.
struct Setup {
    BySquare<Piece> board;
    Colour side_to_move = Colour::Red;

    /// The same with the flanks exchanged.
    [[nodiscard]] Setup mirrored() const;
    /// The same with the colours, the halves and the turn exchanged.
    [[nodiscard]] Setup flipped() const;

    bool operator==(const Setup&) const = default;
};

/// Why a Setup is refused, with the facts for a caller that has words of its own.
struct ImpossiblePosition : InputError {
    struct Cause {
        /// "no_general", "too_many", "unreachable", "facing" or "can_capture".
        std::string_view kind;
        Piece piece;
        std::optional<Square> square{};
    };

    ImpossiblePosition(Cause facts, const std::string& message)
        : InputError{message}, cause{facts} {}

    Cause cause;
};

/// A possible position. It has no history and no move clock: see History for those.
class alignas(32) Position {
public:
    /// Throws ImpossiblePosition if a general is missing, a side has more of a piece than a set
    /// holds, a piece stands where it can never go, or the side to move could capture the general.
    explicit Position(const Setup& setup);

    [[nodiscard]] static Position start();

    [[nodiscard]] const Setup& setup() const { return setup_; }
    [[nodiscard]] Colour side_to_move() const { return setup_.side_to_move; }
    [[nodiscard]] Piece at(Square square) const { return setup_.board[square]; }
    [[nodiscard]] Key key() const { return key_; }

    /// The pieces of one type, or for PieceType::None all that the side has.
    [[nodiscard]] const TwinSet& twins(Colour colour, PieceType type = PieceType::None) const {
        return sets_[Piece{colour, type}.index()];
    }
    [[nodiscard]] Bitboard pieces(Colour colour, PieceType type = PieceType::None) const {
        return twins(colour, type).squares();
    }
    [[nodiscard]] Bitboard pieces(PieceType type) const {
        return pieces(Colour::Red, type) | pieces(Colour::Black, type);
    }
    [[nodiscard]] Bitboard occupied() const { return pieces(Colour::Red) | pieces(Colour::Black); }
    [[nodiscard]] Square general(Colour colour) const {
        return Square::in_half(colour, lowest_bit(pieces(colour, PieceType::General).half(colour)));
    }

    /// The pieces on the rank and the file through `square`.
    [[nodiscard]] Cross occupied_through(Square square) const {
        return twins(Colour::Red).through(square) | twins(Colour::Black).through(square);
    }

    /// Plays a move and passes the turn. Nothing is checked: the move must be legal, or be taken
    /// back before moves are generated.
    [[gnu::always_inline]] Change make(Move move) {
        const Piece mover = at(move.from());
        const Piece captured = at(move.to());
        setup_.board[move.from()] = Piece{};
        setup_.board[move.to()] = mover;
        key_ ^= kBlackToMoveKey ^ key_of(mover, move.from()) ^ key_of(mover, move.to());
        toggle_mover(move, mover);
        if (captured) {
            toggle(captured, move.to());
        }
        return {.move = move, .mover = mover, .captured = captured};
    }

    /// Takes back the last move made.
    void unmake(const Change& change) {
        const auto [move, mover, captured] = change;
        unmake(change, key_ ^ key_change(move, mover, captured));
    }
    /// The same, for a caller that has kept the key from before the move.
    [[gnu::always_inline]] void unmake(const Change& change, Key key_before) {
        setup_.board[change.move.from()] = change.mover;
        setup_.board[change.move.to()] = change.captured;
        key_ = key_before;
        toggle_mover(change.move, change.mover);
        if (change.captured) {
            toggle(change.captured, TwinSet::of(change.move.to()));
        }
    }

    /// Passes the turn without a move. A second call takes it back.
    void pass() {
        setup_.side_to_move = opposite(setup_.side_to_move);
        key_ ^= kBlackToMoveKey;
    }

    /// These two edit the board for a tablebase, which goes through billions of positions. Nothing
    /// is checked: the caller sees that the position is possible before moves are generated.
    void put(Piece piece, Square empty_point) {
        setup_.board[empty_point] = piece;
        toggle(piece, empty_point);
    }
    void lift(Square square) {
        toggle(at(square), square);
        setup_.board[square] = Piece{};
    }

    /// The key that make() would lead to.
    [[nodiscard]] Key key_after(Move move) const {
        return key_ ^ key_change(move, at(move.from()), at(move.to()));
    }

    bool operator==(const Position&) const = default;

private:
    [[nodiscard]] static Key key_change(Move move, Piece mover, Piece captured) {
        return kBlackToMoveKey ^ key_of(mover, move.from()) ^ key_of(mover, move.to()) ^
               key_of(captured, move.to());
    }

    [[gnu::always_inline]] void toggle(Piece piece, const TwinSet& points) {
        sets_[piece.index()] ^= points;
        sets_[piece.index() & kPieceTypeIndices] ^= points;
    }

    [[gnu::always_inline]] void toggle(Piece piece, Square square) {
        toggle(piece, TwinSet::of(square));
        key_ ^= key_of(piece, square);
    }

    /// The sets are updated by XOR, so this both makes a move and takes it back.
    [[gnu::always_inline]] void toggle_mover(Move move, Piece mover) {
        toggle(mover, TwinSet::of(move.from()) ^ TwinSet::of(move.to()));
        setup_.side_to_move = opposite(setup_.side_to_move);
    }

    std::array<TwinSet, Piece::kIndices> sets_{};
    Key key_ = 0;
    Setup setup_;
};

}  // namespace chuhe
