// The rules of movement said as plainly as possible, point by point, to check the generator
// against.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "bitboard/position.h"

namespace chuhe::test::reference {

/// For two points on one line.
inline int pieces_between(const Setup& setup, Square from, Square to) {
    const int across = std::clamp(to.file() - from.file(), -1, 1);
    const int up = std::clamp(to.rank() - from.rank(), -1, 1);
    int count = 0;
    for (Square at{from.file() + across, from.rank() + up}; at != to;
         at = Square{at.file() + across, at.rank() + up}) {
        count += setup.board[at] ? 1 : 0;
    }
    return count;
}

/// Whether the piece on `from` moves that way, whatever then becomes of its general.
inline bool can_move(const Setup& setup, Square from, Square to) {
    const Piece piece = setup.board[from];
    const Piece target = setup.board[to];
    if (target && target.colour() == piece.colour()) {
        return false;
    }
    const int files = std::abs(to.file() - from.file());
    const int ranks = std::abs(to.rank() - from.rank());
    const int own_rank = to.rank_for(piece.colour());
    const bool in_palace = own_rank <= 2 && to.file() >= 3 && to.file() <= 5;
    const bool straight = files == 0 || ranks == 0;
    const Square halfway{from.file() + ((to.file() - from.file()) / 2),
                         from.rank() + ((to.rank() - from.rank()) / 2)};
    switch (piece.type()) {
        case PieceType::General:
            return target.type() == PieceType::General
                       ? files == 0 && pieces_between(setup, from, to) == 0
                       : in_palace && files + ranks == 1;
        case PieceType::Advisor: return in_palace && files == 1 && ranks == 1;
        case PieceType::Elephant:
            return own_rank <= 4 && files == 2 && ranks == 2 && !setup.board[halfway];
        case PieceType::Horse: return files * ranks == 2 && !setup.board[halfway];
        case PieceType::Chariot: return straight && pieces_between(setup, from, to) == 0;
        case PieceType::Cannon:
            return straight && pieces_between(setup, from, to) == (target ? 1 : 0);
        default:
            return files + ranks == 1 &&
                   (ranks == 0 ? own_rank >= 5 : own_rank > from.rank_for(piece.colour()));
    }
}

inline bool is_general_attacked(const Setup& setup, Colour colour) {
    const Square general = *std::ranges::find_if(kSquares, [&](Square square) {
        return setup.board[square] == Piece{colour, PieceType::General};
    });
    return std::ranges::any_of(
        kSquares, [&](Square from) { return setup.board[from] && can_move(setup, from, general); });
}

inline std::vector<Move> legal_moves(const Setup& setup) {
    std::vector<Move> moves;
    for (const Square from : kSquares) {
        if (!setup.board[from] || setup.board[from].colour() != setup.side_to_move) {
            continue;
        }
        for (const Square to : kSquares) {
            if (can_move(setup, from, to)) {
                Setup after = setup;
                after.board[to] = setup.board[from];
                after.board[from] = Piece{};
                if (!is_general_attacked(after, setup.side_to_move)) {
                    moves.emplace_back(from, to);
                }
            }
        }
    }
    return moves;
}

}  // namespace chuhe::test::reference
