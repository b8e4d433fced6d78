#include "bitboard/position.h"

#include <string>

#include "bitboard/attacks.h"
#include "bitboard/fen.h"
#include "bitboard/placement.h"

namespace chuhe {
namespace {

void check_pieces(const Position& position, Piece piece) {
    const std::string side{name_of(piece.colour())};
    const std::string type{name_of(piece.type())};
    const Bitboard pieces = position.pieces(piece.colour(), piece.type());
    if (piece.type() == PieceType::General && pieces.empty()) {
        throw ImpossiblePosition{{"no_general", piece}, side + " has no general"};
    }
    if (pieces.count() > count_in_set(piece.type())) {
        throw ImpossiblePosition{{"too_many", piece, pieces.first()},
                                 side + " has " + std::to_string(pieces.count()) + " " + type +
                                     "s, but a set holds " +
                                     std::to_string(count_in_set(piece.type()))};
    }
    pieces.for_each([&](Square square) {
        if (!can_stand_on(piece, square)) {
            throw ImpossiblePosition{{"unreachable", piece, square},
                                     side + "'s " + type + " is on " + square.text() +
                                         ", a point that it can never reach"};
        }
    });
}

void check_waiting_general(const Position& position) {
    const Colour mover = position.side_to_move();
    const Bitboard attackers = checkers(position, opposite(mover));
    if (attackers.empty()) {
        return;
    }
    const Square attacker = attackers.first();
    if (attacker == position.general(mover)) {
        throw ImpossiblePosition{{"facing", position.at(attacker), attacker},
                                 "the generals face each other with nothing between them"};
    }
    throw ImpossiblePosition{
        {"can_capture", position.at(attacker), attacker},
        std::string{name_of(mover)} + " is to move and could capture the general " + "with the " +
            std::string{name_of(position.at(attacker).type())} + " on " + attacker.text()};
}

}  // namespace

Setup Setup::mirrored() const {
    Setup result{.board = {}, .side_to_move = side_to_move};
    for (const Square square : kSquares) {
        result.board[square.mirrored()] = board[square];
    }
    return result;
}

Setup Setup::flipped() const {
    Setup result{.board = {}, .side_to_move = opposite(side_to_move)};
    for (const Square square : kSquares) {
        if (const Piece piece = board[square]) {
            result.board[square.flipped()] = Piece{opposite(piece.colour()), piece.type()};
        }
    }
    return result;
}

Position::Position(const Setup& setup)
    : key_{setup.side_to_move == Colour::Black ? kBlackToMoveKey : 0}, setup_{setup} {
    for (const Square square : kSquares) {
        if (const Piece piece = at(square)) {
            toggle(piece, square);
        }
    }
    for (const Colour colour : kColours) {
        for (const PieceType type : kPieceTypes) {
            check_pieces(*this, Piece{colour, type});
        }
    }
    check_waiting_general(*this);
}

Position Position::start() {
    static const Position start = parse_fen(kStartFen).position;
    return start;
}

}  // namespace chuhe
