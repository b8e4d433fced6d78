#include "bindings/cpp/bridge.h"

#include <string>

#include "bitboard/movegen.h"
#include "engine/engine.h"
#include "support/mapped.h"
#include "support/text.h"

namespace chuhe::v1 {

std::string_view version() {
    return chuhe::version();
}

Move Move::parse(std::string_view text) {
    if (const std::optional<chuhe::Move> move = chuhe::Move::parse(text)) {
        return detail::to_public(*move);
    }
    refuse("{} is not a move like h2e2, with files a-i and ranks 0-9", in_quotes(text));
}

std::string Move::text() const {
    return detail::to_inner(*this).text();
}

namespace detail {

void require_range(int value, int least, int most, std::string_view what) {
    if (value < least || value > most) {
        refuse("{} must be from {} to {}, not {}", what, least, most, value);
    }
}

Move to_public(chuhe::Move move) {
    return {.from = {.file = move.from().file(), .rank = move.from().rank()},
            .to = {.file = move.to().file(), .rank = move.to().rank()}};
}

std::vector<Move> to_public(std::span<const chuhe::Move> moves) {
    return mapped(moves, [](chuhe::Move move) { return to_public(move); });
}

std::vector<Move> legal_moves_in(const chuhe::Position& position) {
    const MoveList moves = legal_moves(position);
    return to_public(std::span{moves.begin(), moves.size()});
}

chuhe::Square to_inner(Square square) {
    if (!chuhe::Square::exists(square.file, square.rank)) {
        refuse("there is no point at file {}, rank {}; files are 0-8 and ranks 0-9", square.file,
               square.rank);
    }
    return {square.file, square.rank};
}

chuhe::Move to_inner(Move move) {
    return {to_inner(move.from), to_inner(move.to)};
}

chuhe::Move checked_move(const chuhe::Position& position, Move move) {
    const chuhe::Move inner = to_inner(move);
    if (!is_legal(position, inner)) {
        refuse("illegal move {}: {}", inner.text(), why_illegal(position, inner));
    }
    return inner;
}

}  // namespace detail

}  // namespace chuhe::v1
