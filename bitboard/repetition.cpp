#include "bitboard/repetition.h"

#include <algorithm>

#include "bitboard/attacks.h"

namespace chuhe {
namespace {

// A window ends where it began, so these functions replay it forwards from the current position.

/// Keeps a set of individual pieces up to date: the rules tell one chariot from the other.
void follow(Bitboard& pieces, Move move) {
    if (pieces.contains(move.from())) {
        pieces.toggle(move.from());
        pieces.toggle(move.to());
    }
}

bool always_checks(std::span<const Ply> window, Colour side) {
    return std::ranges::all_of(window, [side](const Ply& ply) {
        return ply.gave_check || ply.change.mover.colour() != side;
    });
}

Bitboard checking_pieces(Position position, std::span<const Ply> window, Colour side) {
    Bitboard pieces;
    for (const Ply& ply : window) {
        position.make(ply.change.move);
        follow(pieces, ply.change.move);
        pieces |= checkers(position, opposite(side));
    }
    return pieces;
}

/// Whether `side` chases one of `suspects` with every move. The attackers and the threat are those
/// of the victim only if there is just one suspect.
Evidence chase_evidence(Position position, std::span<const Ply> window, Colour side,
                        Bitboard suspects) {
    Evidence evidence;
    Bitboard always_pinned = suspects;
    for (const Ply& ply : window) {
        const Move move = ply.change.move;
        if (ply.change.mover.colour() != side) {
            position.make(move);
            follow(suspects, move);
            follow(always_pinned, move);
            continue;
        }
        const Chases chases = chases_of(position, move, suspects);
        suspects = chases.victims;
        if (suspects.empty()) {
            return {};
        }
        position.make(move);
        always_pinned &= suspects & horse_pinned_chariots(position, opposite(side));
        follow(evidence.attackers, move);
        evidence.attackers |= chases.chasers;
        evidence.threat = std::max(evidence.threat, chases.threat);
    }
    evidence.conduct = always_pinned.any() ? Conduct::PinnedChariotChase : Conduct::Chase;
    evidence.victim = suspects.first();
    return evidence;
}

}  // namespace

std::optional<Colour> repetition_loser(const Position& position, std::span<const Ply> window) {
    const auto at_fault = [](auto red, auto black) {
        return red == black ? std::nullopt
                            : std::optional{red > black ? Colour::Red : Colour::Black};
    };
    const bool red_checks = always_checks(window, Colour::Red);
    const bool black_checks = always_checks(window, Colour::Black);
    if (red_checks || black_checks) {
        return at_fault(red_checks, black_checks);
    }
    const auto conduct_of = [&](Colour side) {
        return chase_evidence(position, window, side, chaseable_pieces(position, opposite(side)))
            .conduct;
    };
    return at_fault(conduct_of(Colour::Red), conduct_of(Colour::Black));
}

Evidence repetition_evidence(const Position& position, std::span<const Ply> window, Colour side) {
    if (always_checks(window, side)) {
        return {.conduct = Conduct::Check,
                .attackers = checking_pieces(position, window, side),
                .victim = position.general(opposite(side))};
    }
    Evidence worst;
    for (const Square suspect : chaseable_pieces(position, opposite(side))) {
        const Evidence evidence = chase_evidence(position, window, side, Bitboard{suspect});
        if (evidence.conduct > worst.conduct) {
            worst = evidence;
        }
    }
    return worst;
}

}  // namespace chuhe
