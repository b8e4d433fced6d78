#include "bitboard/attacks.h"

#include "bitboard/placement.h"

namespace chuhe {

Bitboard targets_of(const Position& position, Piece piece, Square from) {
    const Colour colour = piece.colour();
    switch (piece.type()) {
        case PieceType::General: return Bitboard::seen_by(colour, home_point(from).general_steps);
        case PieceType::Advisor: return Bitboard::seen_by(colour, home_point(from).advisor_steps);
        case PieceType::Elephant: {
            const std::size_t eyes = diagonal_blockers(from, position.occupied().half(colour));
            return Bitboard::seen_by(colour, home_point(from).elephant_leaps[eyes]);
        }
        case PieceType::Horse: return horse_targets(position, from);
        case PieceType::Chariot: return slider_targets<PieceType::Chariot>(position, from);
        case PieceType::Cannon: return slider_targets<PieceType::Cannon>(position, from);
        case PieceType::Soldier: return soldier_steps(colour, Bitboard{from});
        case PieceType::None: break;
    }
    return {};
}

Bitboard attackers_of(const Position& position, Square target, Colour attacker) {
    // Most pieces move back the way they came, so look from the target with the eyes of each.
    Bitboard attackers;
    for (const PieceType type : {PieceType::General, PieceType::Advisor, PieceType::Elephant,
                                 PieceType::Chariot, PieceType::Cannon}) {
        if (can_stand_on({attacker, type}, target)) {
            attackers |=
                targets_of(position, {attacker, type}, target) & position.pieces(attacker, type);
        }
    }
    (kHorseLeaps[target][0] & position.pieces(attacker, PieceType::Horse))
        .for_each([&](Square horse) {
            if (!position.at(horse_leg(horse, target))) {
                attackers |= Bitboard{horse};
            }
        });
    return attackers |
           (soldier_origins(attacker, target) & position.pieces(attacker, PieceType::Soldier));
}

Bitboard checkers(const Position& position, Colour colour) {
    const Square general = position.general(colour);
    const Colour enemy = opposite(colour);
    return attackers_of(position, general, enemy) |
           (slider_targets<PieceType::Chariot>(position, general) &
            position.pieces(enemy, PieceType::General));
}

}  // namespace chuhe
