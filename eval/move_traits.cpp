#include "eval/move_traits.h"

#include "bitboard/attacks.h"
#include "bitboard/material.h"

namespace chuhe {
namespace {

/// The points behind one screen from `square`, up to the next piece: where a cannon there would
/// capture, and from where a cannon would capture on it.
Cross behind_one_screen(Square square, Cross occupied, Cross open) {
    return slider_reach<PieceType::Chariot>(square, occupied.without(open)).without(open);
}

/// The points on which one side could capture, if a piece stood there.
struct Control {
    /// By soldiers, advisors, elephants and the general.
    Bitboard lesser;
    Bitboard horses;
    Bitboard cannons;
    Bitboard all;
    Bitboard twice;

    Control(const Position& position, Colour colour) {
        const auto add = [this](Bitboard points) {
            twice |= all & points;
            all |= points;
            return points;
        };
        add(soldier_steps(colour, position.pieces(colour, PieceType::Soldier)));
        add(guarded_points(position, colour));
        add(Bitboard::seen_by(colour, home_point(position.general(colour)).general_steps));
        lesser = all;
        for (const Square horse : position.pieces(colour, PieceType::Horse)) {
            horses |= add(horse_targets(position, horse));
        }
        for (const Square cannon : position.pieces(colour, PieceType::Cannon)) {
            const Cross occupied = position.occupied_through(cannon);
            const Cross open = slider_reach<PieceType::Chariot>(cannon, occupied);
            cannons |= add(behind_one_screen(cannon, occupied, open).squares(cannon));
        }
        for (const Square chariot : position.pieces(colour, PieceType::Chariot)) {
            add(slider_targets<PieceType::Chariot>(position, chariot));
        }
    }
};

/// The points between `centre` and the farthest of `ends`, each way.
Bitboard between(Square centre, Cross ends) {
    return Cross{span_from(centre.file(), ends.rank), span_from(centre.rank(), ends.file)}
        .without(ends)
        .squares(centre);
}

}  // namespace

AttackingPoints::AttackingPoints(const Position& position, Square target)
    : horse{kHorseLeaps[target][0]}, soldier{soldier_origins(position.side_to_move(), target)} {
    const Cross occupied = position.occupied_through(target);
    const Cross open = slider_reach<PieceType::Chariot>(target, occupied);
    chariot = open.squares(target);
    cannon = behind_one_screen(target, occupied, open).squares(target);
}

[[gnu::flatten]] MoveTraits::MoveTraits(const Position& position) {
    const Colour us = position.side_to_move();
    const Colour them = opposite(us);
    const Control ours{position, us};
    const Control theirs{position, them};
    attacked_points_ = theirs.all;

    const Bitboard by_horse = theirs.horses.without(theirs.lesser);
    const Bitboard by_cannon = theirs.cannons.without(theirs.lesser | by_horse);
    const Bitboard below_chariot = theirs.lesser | by_horse | by_cannon;
    ground_.add(0, theirs.lesser | by_cannon);
    ground_.add(1, by_horse | by_cannon);
    ground_.add(2, theirs.all.without(below_chariot));
    ground_.add(kDefended, ours.all);
    ground_.add(kDefendedTwice, ours.twice);

    const Bitboard unsafe = theirs.all.without(ours.twice) | theirs.lesser;
    for (const PieceType type :
         {PieceType::Advisor, PieceType::Elephant, PieceType::Horse, PieceType::Soldier}) {
        aims_[index_of(type)].add(kUnsafe, unsafe);
    }
    aims_[index_of(PieceType::Chariot)].add(kUnsafe, unsafe | below_chariot);
    aims_[index_of(PieceType::Cannon)].add(kUnsafe, theirs.all.without(ours.all) | theirs.lesser);

    const Bitboard our_majors = major_pieces(position, us);
    const Bitboard hanging =
        (position.pieces(us).without(position.pieces(us, PieceType::General) | ours.all) &
         theirs.all) |
        (our_majors & theirs.lesser) | (position.pieces(us, PieceType::Chariot) & below_chariot);
    const Bitboard hanging_majors = hanging & our_majors;
    any_hangs_ = hanging_majors.any();
    if (hanging_majors.count() == 1) {
        lone_hanging_ = hanging_majors.first();
    }

    // One loop for all the targets, since the end of each loop is mispredicted.
    const Bitboard general = position.pieces(them, PieceType::General);
    const Bitboard chariots = position.pieces(them, PieceType::Chariot);
    const Bitboard majors = major_pieces(position, them).without(chariots);
    const Bitboard minors = position.pieces(them).without(general | chariots | majors | theirs.all);
    // The bits of each target's plane, with `majors` as the twos.
    const Bitboard ones = chariots | (majors & theirs.all) | hanging;
    const Bitboard fours = minors | hanging;
    for (const Square target : general | chariots | majors | fours) {
        aim_at(position, target,
               std::size_t{ones.contains(target)} | (std::size_t{majors.contains(target)} << 1) |
                   (std::size_t{fours.contains(target)} << 2));
    }
    read_lines(position, hanging_majors);
}

void MoveTraits::aim_at(const Position& position, Square target, std::size_t plane) {
    const AttackingPoints points{position, target};
    aims_[index_of(PieceType::Horse)].add(plane, points.horse);
    aims_[index_of(PieceType::Chariot)].add(plane, points.chariot);
    aims_[index_of(PieceType::Cannon)].add(plane, points.cannon);
    aims_[index_of(PieceType::Soldier)].add(plane, points.soldier);
}

void MoveTraits::read_lines(const Position& position, Bitboard hanging_majors) {
    const Colour us = position.side_to_move();
    const Colour them = opposite(us);
    // The pieces of a type that are the nth from `centre`, where `nth` is a member of Reach.
    const auto found = [&](Square centre, auto nth, Colour colour, PieceType type) {
        const Cross occupied = position.occupied_through(centre);
        return Cross{(reach_from(centre.file(), occupied.rank).*nth)(),
                     (reach_from(centre.rank(), occupied.file).*nth)()} &
               position.twins(colour, type).through(centre);
    };
    for (const Square victim : hanging_majors) {
        ground_.add(kShield,
                    between(victim, found(victim, &Reach::chariot, them, PieceType::Chariot) |
                                        found(victim, &Reach::cannon, them, PieceType::Cannon)));
        for (const Square horse :
             kHorseLeaps[victim][0] & position.pieces(them, PieceType::Horse)) {
            ground_.add(kShield, Bitboard{horse_leg(horse, victim)});
        }
    }
    const Square general = position.general(them);
    ground_.add(kScreen, between(general, found(general, &Reach::chariot, us, PieceType::Cannon)));
    ground_.add(kCover, between(general, found(general, &Reach::cannon, us, PieceType::Chariot) |
                                             found(general, &Reach::third, us, PieceType::Cannon)));
}

}  // namespace chuhe
