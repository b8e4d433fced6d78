#include "chuhe/position.h"

#include "bindings/cpp/bridge.h"
#include "bitboard/fen.h"
#include "bitboard/movegen.h"
#include "bitboard/perft.h"

namespace chuhe::v1 {

Position::Position() : Position{detail::Access::wrap<Position>(chuhe::Position::start())} {}

Position::Position(std::shared_ptr<const State> state) : state_{std::move(state)} {}

Position Position::from_fen(std::string_view fen) {
    const ParsedFen parsed = parse_fen(fen);
    return detail::Access::wrap<Position>(parsed.position, parsed.counters);
}

std::string Position::fen() const {
    return to_fen(state_->inner, state_->counters);
}

Colour Position::side_to_move() const {
    return detail::to_public<Colour>(kColours, state_->inner.side_to_move());
}

std::optional<Piece> Position::at(Square square) const {
    if (const chuhe::Piece piece = state_->inner.at(detail::to_inner(square))) {
        return Piece{.colour = detail::to_public<Colour>(kColours, piece.colour()),
                     .type = detail::to_public<PieceType>(detail::kPieceTypes, piece.type())};
    }
    return std::nullopt;
}

bool Position::in_check() const {
    return chuhe::in_check(state_->inner);
}

std::vector<Move> Position::legal_moves() const {
    return detail::legal_moves_in(state_->inner);
}

bool Position::is_legal(Move move) const {
    return chuhe::Square::exists(move.from.file, move.from.rank) &&
           chuhe::Square::exists(move.to.file, move.to.rank) &&
           chuhe::is_legal(state_->inner, detail::to_inner(move));
}

Position Position::after(Move move) const {
    chuhe::Position next = state_->inner;
    const Change change = next.make(detail::checked_move(next, move));
    MoveCounters counters = state_->counters;
    counters.clock = change.captured ? 0 : counters.clock + 1;
    counters.move_number += next.side_to_move() == chuhe::Colour::Red ? 1 : 0;
    return detail::Access::wrap<Position>(next, counters);
}

Move Position::parse_move(std::string_view text) const {
    return detail::to_public(chuhe::parse_move(state_->inner, text));
}

std::string Position::move_text(Move move, Notation notation) const {
    return chuhe::move_text(state_->inner, detail::checked_move(state_->inner, move),
                            detail::to_inner(detail::kNotations, notation, "notation"));
}

std::uint64_t Position::perft(int depth) const {
    detail::require_range(depth, 0, kMaxPerftDepth, "the depth");
    return chuhe::perft(state_->inner, depth);
}

std::uint64_t Position::hash() const {
    return state_->inner.key();
}

bool Position::operator==(const Position& other) const {
    return state_->inner.setup() == other.state_->inner.setup();
}

}  // namespace chuhe::v1
