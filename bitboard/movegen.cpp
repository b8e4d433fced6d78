#include "bitboard/movegen.h"

#include "bitboard/generator.h"
#include "bitboard/move_writer.h"

namespace chuhe {
namespace {

template <MoveKind Kind>
MoveList list_moves(const Position& position) {
    MoveList moves;
    moves.end_at(generate<Kind>(position, MoveWriter{moves.data()}).end());
    return moves;
}

template <Colour Us>
bool keeps_general_safe(const Position& position, Move move) {
    const Safety<Us> safety{position};
    return move.from() == safety.general() ? safety.safe_steps(Word{1} << move.to().bit()) != 0
                                           : safety.allows(move);
}

template <Colour Us>
bool general_can_step(const Position& position) {
    const Safety<Us> safety{position};
    const Word steps = home_point(safety.general()).general_steps & ~position.pieces(Us).half(Us);
    return safety.safe_steps(steps) != 0;
}

constexpr bool is_on_board(Square square) {
    return square.index() < Square::kIndices && square.bit() < kSquaresPerHalf;
}

}  // namespace

MoveList legal_moves(const Position& position) {
    return list_moves<MoveKind::All>(position);
}

MoveList legal_captures(const Position& position) {
    return list_moves<MoveKind::Captures>(position);
}

MoveList legal_quiets(const Position& position) {
    return list_moves<MoveKind::Quiets>(position);
}

int count_legal_moves(const Position& position) {
    return generate<MoveKind::All>(position, MoveCounter{}).count;
}

bool has_legal_move(const Position& position) {
    // The general nearly always can move, which spares the rest of the count.
    return (position.side_to_move() == Colour::Red ? general_can_step<Colour::Red>(position)
                                                   : general_can_step<Colour::Black>(position)) ||
           count_legal_moves(position) != 0;
}

[[gnu::flatten]] bool is_legal(const Position& position, Move move) {
    const Colour us = position.side_to_move();
    const Bitboard ours = position.pieces(us);
    if (!is_on_board(move.from()) || !is_on_board(move.to()) || !ours.contains(move.from()) ||
        ours.contains(move.to()) ||
        !targets_of(position, position.at(move.from()), move.from()).contains(move.to())) {
        return false;
    }
    return us == Colour::Red ? keeps_general_safe<Colour::Red>(position, move)
                             : keeps_general_safe<Colour::Black>(position, move);
}

bool in_check(const Position& position) {
    return position.side_to_move() == Colour::Red ? Safety<Colour::Red>{position}.in_check()
                                                  : Safety<Colour::Black>{position}.in_check();
}

[[gnu::flatten]] bool gives_check(const Position& position, Move move) {
    return position.side_to_move() == Colour::Red
               ? Safety<Colour::Black>{position}.is_checked_by(move)
               : Safety<Colour::Red>{position}.is_checked_by(move);
}

}  // namespace chuhe
