#include "bitboard/chase.h"

#include <algorithm>

#include "bitboard/attacks.h"

namespace chuhe {
namespace {

/// The rules know three ranks of piece. Horse and cannon are equals.
constexpr int chase_rank(PieceType type) {
    switch (type) {
        case PieceType::Chariot: return 2;
        case PieceType::Horse:
        case PieceType::Cannon: return 1;
        default: return 0;
    }
}

bool attacks(const Position& position, Square from, Square to) {
    return targets_of(position, position.at(from), from).contains(to);
}

/// Whether a capture brings no new attacker on its own general. A check that stands already is set
/// aside, or no threat would last through one.
bool is_playable(Position& position, Move capture, Bitboard old_checkers) {
    const Change change = position.make(capture);
    const bool safe = checkers(position, change.mover.colour()).without(old_checkers).empty();
    position.unmake(change);
    return safe;
}

/// Protection is judged with the capture really made, which can pin a defender, free one, or take
/// away a cannon's screen. Only one recapture is looked at: exchanges are not totalled.
Threat threat_after_capture(Position& position, Move capture, Bitboard old_checkers) {
    const Change change = position.make(capture);
    Threat threat = Threat::Unprotected;
    for (const Square defender : attackers_of(position, capture.to(), change.captured.colour())) {
        if (is_playable(position, {defender, capture.to()}, old_checkers)) {
            threat = Threat::None;
            break;
        }
        threat = Threat::FalselyProtected;
    }
    position.unmake(change);
    return threat;
}

/// What the attack from `attacker` on `victim` amounts to, whichever side is to move.
Threat threat_of(Position& position, Square attacker, Square victim) {
    const Piece ours = position.at(attacker);
    const Piece theirs = position.at(victim);
    Threat threat = Threat::Outranked;
    if (chase_rank(ours.type()) >= chase_rank(theirs.type())) {
        const Bitboard their_checkers = checkers(position, theirs.colour());
        const bool offers_trade = ours.type() == theirs.type() &&
                                  attacks(position, victim, attacker) &&
                                  is_playable(position, {victim, attacker}, their_checkers);
        threat = offers_trade ? Threat::None
                              : threat_after_capture(position, {attacker, victim}, their_checkers);
    }
    return threat != Threat::None &&
                   is_playable(position, {attacker, victim}, checkers(position, ours.colour()))
               ? threat
               : Threat::None;
}

}  // namespace

Bitboard chaseable_pieces(const Position& position, Colour colour) {
    const Word at_home = position.pieces(colour, PieceType::Soldier).half(colour);
    return position.pieces(colour).without(position.pieces(colour, PieceType::General) |
                                           Bitboard::seen_by(colour, at_home));
}

Chases chases_of(Position& position, Move move, Bitboard suspects) {
    const Change change = position.make(move);
    const Colour us = change.mover.colour();
    const auto stood_before = [&](Square attacker, Square victim) {
        const Square origin = attacker == move.to() ? move.from() : attacker;
        position.unmake(change);
        const bool stood = attacks(position, origin, victim) &&
                           threat_of(position, origin, victim) != Threat::None;
        position.make(move);
        return stood;
    };

    // A general or a soldier may chase as much as it likes.
    const Bitboard attackers = position.pieces(us).without(position.pieces(us, PieceType::General) |
                                                           position.pieces(us, PieceType::Soldier));
    Chases chases;
    for (const Square attacker : attackers) {
        const Bitboard attacked = targets_of(position, position.at(attacker), attacker) & suspects;
        for (const Square victim : attacked) {
            const Threat threat = threat_of(position, attacker, victim);
            if (threat != Threat::None && !stood_before(attacker, victim)) {
                chases.victims |= Bitboard{victim};
                chases.chasers |= Bitboard{attacker};
                chases.threat = std::max(chases.threat, threat);
            }
        }
    }
    position.unmake(change);
    return chases;
}

Bitboard horse_pinned_chariots(const Position& position, Colour colour) {
    const Square general = position.general(colour);
    const Bitboard horses = position.pieces(opposite(colour), PieceType::Horse);
    Bitboard legs;
    for (const Square horse : kHorseLeaps[general][0] & horses) {
        legs |= Bitboard{horse_leg(horse, general)};
    }
    return legs & position.pieces(colour, PieceType::Chariot);
}

}  // namespace chuhe
