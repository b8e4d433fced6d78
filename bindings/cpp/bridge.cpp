#include "bindings/cpp/bridge.h"

#include <string>

#include "bitboard/movegen.h"

namespace chuhe::v1::detail {

Move to_public(chuhe::Move move) {
    return {.from = {.file = move.from().file(), .rank = move.from().rank()},
            .to = {.file = move.to().file(), .rank = move.to().rank()}};
}

std::vector<Move> to_public(std::span<const chuhe::Move> moves) {
    std::vector<Move> converted(moves.size());
    std::ranges::transform(moves, converted.begin(),
                           [](chuhe::Move move) { return to_public(move); });
    return converted;
}

std::vector<Move> legal_moves_in(const chuhe::Position& position) {
    const MoveList moves = legal_moves(position);
    return to_public(std::span{moves.begin(), moves.size()});
}

chuhe::Square to_inner(Square square) {
    if (!chuhe::Square::exists(square.file, square.rank)) {
        throw InputError{"there is no point at file " + std::to_string(square.file) + ", rank " +
                         std::to_string(square.rank) + "; files are 0-8 and ranks 0-9"};
    }
    return {square.file, square.rank};
}

chuhe::Move to_inner(Move move) {
    return {to_inner(move.from), to_inner(move.to)};
}

}  // namespace chuhe::v1::detail
