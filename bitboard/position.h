#pragma once

#include <array>
#include <cstddef>

#include "bitboard/bitboard.h"
#include "bitboard/line.h"
#include "bitboard/move.h"
#include "bitboard/zobrist.h"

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

/// A possible position. It has no history and no move clock: see History for those.
class alignas(32) Position {
public:
    /// Throws InputError if a general is missing, a side has more of a piece than a set holds, a
    /// piece stands where it can never go, or the side to move could capture the general.
    explicit Position(const Setup& setup);

    [[nodiscard]] static Position start();

    [[nodiscard]] const Setup& setup() const { return setup_; }
    [[nodiscard]] Colour side_to_move() const { return setup_.side_to_move; }
    [[nodiscard]] Piece at(Square square) const { return setup_.board[square]; }
    [[nodiscard]] Key key() const { return key_; }

    [[nodiscard]] Bitboard pieces(Colour colour) const { return by_colour_[index_of(colour)]; }
    [[nodiscard]] Bitboard pieces(Colour colour, PieceType type) const {
        return by_piece_[Piece{colour, type}.index()];
    }
    [[nodiscard]] Bitboard pieces(PieceType type) const {
        return pieces(Colour::Red, type) | pieces(Colour::Black, type);
    }
    [[nodiscard]] Bitboard occupied() const { return by_colour_[0] | by_colour_[1]; }
    [[nodiscard]] Square general(Colour colour) const {
        return Square::in_half(colour, lowest_bit(pieces(colour, PieceType::General).half(colour)));
    }

    [[nodiscard]] Line rank_through(Square square) const {
        return ranks_[static_cast<std::size_t>(square.rank())];
    }
    [[nodiscard]] Line file_through(Square square) const {
        return files_[static_cast<std::size_t>(square.file())];
    }

    /// Plays a move and passes the turn. Nothing is checked: the move must be legal, or be taken
    /// back before moves are generated.
    [[gnu::always_inline]] Change make(Move move) {
        const Change change{.move = move, .mover = at(move.from()), .captured = at(move.to())};
        setup_.board[move.from()] = Piece{};
        setup_.board[move.to()] = change.mover;
        toggle(change);
        return change;
    }

    /// Takes back the last move made.
    [[gnu::always_inline]] void unmake(Change change) {
        setup_.board[change.move.from()] = change.mover;
        setup_.board[change.move.to()] = change.captured;
        toggle(change);
    }

    /// Passes the turn without a move. A second call takes it back.
    void pass() {
        setup_.side_to_move = opposite(setup_.side_to_move);
        key_ ^= kBlackToMoveKey;
    }

    /// The key that make() would lead to.
    [[nodiscard]] Key key_after(Move move) const {
        const Piece mover = at(move.from());
        return key_ ^ kBlackToMoveKey ^ key_of(mover, move.from()) ^ key_of(mover, move.to()) ^
               key_of(at(move.to()), move.to());
    }

    bool operator==(const Position&) const = default;

private:
    [[gnu::always_inline]] void toggle(Piece piece, Square square) {
        by_piece_[piece.index()].toggle(square);
        by_colour_[index_of(piece.colour())].toggle(square);
        ranks_[static_cast<std::size_t>(square.rank())].toggle(piece, square.file());
        files_[static_cast<std::size_t>(square.file())].toggle(piece, square.rank());
        key_ ^= key_of(piece, square);
    }

    /// Everything but the board array is updated by XOR, so making and unmaking are one operation.
    [[gnu::always_inline]] void toggle(Change change) {
        toggle(change.mover, change.move.from());
        toggle(change.mover, change.move.to());
        if (change.captured) {
            toggle(change.captured, change.move.to());
        }
        pass();
    }

    std::array<Bitboard, Piece::kIndices> by_piece_{};
    std::array<Bitboard, 2> by_colour_{};
    std::array<Line, kRanks> ranks_{};
    std::array<Line, kFiles> files_{};
    Key key_ = 0;
    Setup setup_;
};

}  // namespace chuhe
