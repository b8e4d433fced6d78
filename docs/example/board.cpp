// A whole board for `chuhe bench --boards`: the plainest mailbox, which tries each move to see
// whether it is legal. Copy this file into tools/boards/, build, and make it your own.
#include <array>
#include <cstddef>
#include <cstdlib>

#include "tools/boards/entry.h"

namespace chuhe::boards {
namespace {

class ExampleBoard {
public:
    // Any types will do for these two, so long as describe() can translate a move.
    using Move = chuhe::Move;
    using Undo = Change;

    explicit ExampleBoard(const Position& position) : key_{position.key()} {
        for (const Square square : kSquares) {
            put(position.at(square), square);
        }
    }

    // `Us` is the side to move.
    template <Colour Us>
    [[nodiscard]] MoveList moves() {
        return list(Us, false);
    }
    template <Colour Us>
    [[nodiscard]] MoveList captures() {
        return list(Us, true);
    }
    template <Colour Us>
    [[nodiscard]] int count() {
        return static_cast<int>(list(Us, false).size());
    }
    template <Colour Us>
    [[nodiscard]] bool in_check() const {
        return is_attacked(Us);
    }
    template <Colour Us>
    Undo make(Move move) {
        const Change change = describe(move);
        play(change);
        return change;
    }
    template <Colour Us>
    void unmake(const Undo& change) {
        take_back(change);
    }

    [[nodiscard]] Key key() const { return key_; }
    [[nodiscard]] Change describe(Move move) const {
        return {.move = move, .mover = cells_[move.from()], .captured = cells_[move.to()]};
    }
    [[nodiscard]] static std::size_t table_bytes() { return 0; }

private:
    void put(Piece piece, Square square) {
        cells_[square] = piece;
        if (piece.type() == PieceType::General) {
            generals_[index_of(piece.colour())] = square;
        }
    }

    void toggle_key(const Change& change) {
        key_ ^= kBlackToMoveKey ^ key_of(change.mover, change.move.from()) ^
                key_of(change.mover, change.move.to()) ^ key_of(change.captured, change.move.to());
    }
    void play(const Change& change) {
        put(Piece{}, change.move.from());
        put(change.mover, change.move.to());
        toggle_key(change);
    }
    void take_back(const Change& change) {
        put(change.mover, change.move.from());
        put(change.captured, change.move.to());
        toggle_key(change);
    }

    /// The pieces between two points of one rank or file, or -1 if they share neither.
    [[nodiscard]] int screens(Square from, Square to) const {
        const int files = to.file() - from.file();
        const int ranks = to.rank() - from.rank();
        if (files != 0 && ranks != 0) {
            return -1;
        }
        const int steps = std::abs(files + ranks);
        int pieces = 0;
        for (int step = 1; step < steps; ++step) {
            const Square between{from.file() + (files * step / steps),
                                 from.rank() + (ranks * step / steps)};
            pieces += cells_[between] ? 1 : 0;
        }
        return pieces;
    }

    /// Whether the piece on `from` moves in this way, whatever becomes of its general.
    [[nodiscard]] bool reaches(Square from, Square to) const {
        const Colour us = cells_[from].colour();
        const int files = to.file() - from.file();
        const int ranks = to.rank() - from.rank();
        const int distance = (files * files) + (ranks * ranks);
        const bool in_palace = to.rank_for(us) <= 2 && std::abs(to.file() - 4) <= 1;
        const bool is_open = !cells_[Square{from.file() + (files / 2), from.rank() + (ranks / 2)}];
        switch (cells_[from].type()) {
            case PieceType::General: return distance == 1 && in_palace;
            case PieceType::Advisor: return distance == 2 && in_palace;
            case PieceType::Elephant: return distance == 8 && is_open && to.half() == us;
            case PieceType::Horse: return distance == 5 && is_open;
            case PieceType::Chariot: return screens(from, to) == 0;
            case PieceType::Cannon: return screens(from, to) == (cells_[to] ? 1 : 0);
            case PieceType::Soldier:
                return distance == 1 &&
                       (to.rank_for(us) > from.rank_for(us) || (ranks == 0 && from.half() != us));
            case PieceType::None: break;
        }
        return false;
    }

    [[nodiscard]] bool holds(Square square, Colour colour) const {
        return cells_[square] && cells_[square].colour() == colour;
    }

    [[nodiscard]] bool is_attacked(Colour us) const {
        const Square general = generals_[index_of(us)];
        for (const Square from : kSquares) {
            if (holds(from, opposite(us)) && reaches(from, general)) {
                return true;
            }
        }
        return screens(general, generals_[index_of(opposite(us))]) == 0;
    }

    [[nodiscard]] MoveList list(Colour us, bool only_captures) {
        MoveList legal;
        for (const Square from : kSquares) {
            if (!holds(from, us)) {
                continue;
            }
            for (const Square to : kSquares) {
                if (holds(to, us) || (only_captures && !cells_[to]) || !reaches(from, to)) {
                    continue;
                }
                const Change change = describe({from, to});
                play(change);
                if (!is_attacked(us)) {
                    legal.push_back(change.move);
                }
                take_back(change);
            }
        }
        return legal;
    }

    BySquare<Piece> cells_;
    std::array<Square, 2> generals_;
    Key key_;
};

const AddedBoard kExampleEntry{
    enter<ExampleBoard>("example", BoardKind::Mailbox, "every move is tried, with no tables")};

}  // namespace
}  // namespace chuhe::boards
