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
        const Piece mover = at(move.from());
        const Piece captured = at(move.to());
        setup_.board[move.from()] = Piece{};
        setup_.board[move.to()] = mover;
        toggle(move, mover, captured);
        return {.move = move, .mover = mover, .captured = captured};
    }

    /// Takes back the last move made.
    [[gnu::always_inline]] void unmake(const Change& change) {
        setup_.board[change.move.from()] = change.mover;
        setup_.board[change.move.to()] = change.captured;
        toggle(change.move, change.mover, change.captured);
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
    /// All that making a move needs to know of a square, behind one address.
    struct Place {
        Bitboard set;
        std::size_t rank = 0;
        std::size_t file = 0;
    };
    static const BySquare<Place> kPlaces;

    [[gnu::always_inline]] void toggle_sets(Piece piece, Bitboard squares) {
        by_piece_[piece.index()] ^= squares;
        by_colour_[index_of(piece.colour())] ^= squares;
    }

    [[gnu::always_inline]] void toggle_lines(Piece piece, const Place& place) {
        const std::size_t rank = place.rank;
        const std::size_t file = place.file;
        ranks_[rank].toggle(piece, static_cast<int>(file));
        files_[file].toggle(piece, static_cast<int>(rank));
    }

    [[gnu::always_inline]] void toggle(Piece piece, Square square) {
        toggle_sets(piece, kPlaces[square].set);
        toggle_lines(piece, kPlaces[square]);
        key_ ^= key_of(piece, square);
    }

    /// Everything but the board array is updated by XOR, so making and unmaking are one operation.
    [[gnu::always_inline]] void toggle(Move move, Piece mover, Piece captured) {
        const Square from = move.from();
        const Square to = move.to();
        key_ ^= key_of(mover, from) ^ key_of(mover, to);
        pass();
        toggle_sets(mover, kPlaces[from].set ^ kPlaces[to].set);
        toggle_lines(mover, kPlaces[from]);
        toggle_lines(mover, kPlaces[to]);
        if (captured) {
            toggle(captured, to);
        }
    }

    std::array<Bitboard, Piece::kIndices> by_piece_{};
    std::array<Bitboard, 2> by_colour_{};
    std::array<Line, kRanks> ranks_{};
    std::array<Line, kFiles> files_{};
    Key key_ = 0;
    Setup setup_;
};

inline constexpr BySquare<Position::Place> Position::kPlaces = [] {
    BySquare<Place> places;
    for (const Square square : kSquares) {
        places[square] = {Bitboard{square}, static_cast<std::size_t>(square.rank()),
                          static_cast<std::size_t>(square.file())};
    }
    return places;
}();

}  // namespace chuhe
