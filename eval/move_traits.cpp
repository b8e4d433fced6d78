#include "eval/move_traits.h"

#include <span>

#include "bitboard/attacks.h"
#include "bitboard/material.h"

namespace chuhe {
namespace {

/// A set of points for each bit of a byte, on each of `Boards` boards.
template <std::size_t Boards>
using Planes = std::array<std::array<Bitboard, Boards>, 8>;

/// Writes the bytes whose bits the planes are. `Batch` holds one board or several.
template <class Batch, std::size_t Boards>
void turn_into_bytes(const Planes<Boards>& planes, std::span<std::uint8_t> bytes) {
    for (std::size_t board = 0; board < Boards; board += sizeof(Batch) / sizeof(Bitboard)) {
        std::array<Batch, 8> rows;
#pragma GCC unroll 8
        for (std::size_t row = 0; row < 8; ++row) {
            rows[row] = Batch::load_unaligned(reinterpret_cast<const Word*>(&planes[row][board]));
        }
        simd::transpose_bits(rows);
#pragma GCC unroll 8
        for (std::size_t row = 0; row < 8; ++row) {
            rows[row].store_aligned(reinterpret_cast<Word*>(
                &bytes[(row * bytes.size() / 8) + (board * sizeof(Bitboard))]));
        }
    }
}

/// The `piece`s that are the nth from `centre`, where `nth` is a member of Reach.
Cross find_nth(const Position& position, Square centre, auto nth, Piece piece) {
    const Cross occupied = position.occupied_through(centre);
    return Cross{(reach_from(centre.file(), occupied.rank).*nth)(),
                 (reach_from(centre.rank(), occupied.file).*nth)()} &
           position.twins(piece.colour(), piece.type()).through(centre);
}

/// The points between `centre` and the farthest of `ends`, each way.
Bitboard between(Square centre, Cross ends) {
    return Cross{span_from(centre.file(), ends.rank), span_from(centre.rank(), ends.file)}
        .without(ends)
        .squares(centre);
}

}  // namespace

AttackingPoints::AttackingPoints(const Position& position, Square target) {
    const Cross occupied = position.occupied_through(target);
    const Cross open = slider_reach<PieceType::Chariot>(target, occupied);
    of_type[0] = kHorseLeaps[target][0];
    store(open.square_vector(target), of_type[1]);
    store(behind_one_screen(target, occupied, open).square_vector(target), of_type[2]);
    of_type[3] = soldier_origins(position.side_to_move(), target);
}

[[gnu::flatten]] MoveTraits::MoveTraits(const Position& position, const AttackMap& map) {
    using enum PieceType;
    const Colour us = position.side_to_move();
    const Colour them = opposite(us);
    const Attacks& ours = map.of(us);
    const Attacks& theirs = map.of(them);
    const Bitboard by_horse = theirs.horses.without(theirs.lesser);
    const Bitboard by_cannon = theirs.cannons.without(theirs.lesser | by_horse);
    const Bitboard below_chariot = theirs.lesser | by_horse | by_cannon;

    // A piece hangs if it can be taken for nothing, or by a piece that is worth less.
    const Bitboard our_majors = major_pieces(position, us);
    const Bitboard hanging =
        (position.pieces(us).without(position.pieces(us, General) | ours.all) & theirs.all) |
        (our_majors & theirs.lesser) | (position.pieces(us, Chariot) & below_chariot);
    const Bitboard hanging_majors = hanging & our_majors;
    any_hangs_ = hanging_majors.any();
    if (hanging_majors.count() == 1) {
        lone_hanging_ = hanging_majors.first();
    }

    Bitboard shields;
    for (const Square victim : hanging_majors) {
        shields |= between(victim, find_nth(position, victim, &Reach::chariot, {them, Chariot}) |
                                       find_nth(position, victim, &Reach::cannon, {them, Cannon}));
        for (const Square horse : kHorseLeaps[victim][0] & position.pieces(them, Horse)) {
            shields |= Bitboard{horse_leg(horse, victim)};
        }
    }
    const Square enemy = position.general(them);
    const Planes<1> ground{
        {{theirs.lesser | by_cannon},
         {by_horse | by_cannon},
         {theirs.all.without(below_chariot)},
         {ours.all},
         {ours.twice},
         {shields},
         {between(enemy, find_nth(position, enemy, &Reach::chariot, {us, Cannon}))},
         {between(enemy, find_nth(position, enemy, &Reach::cannon, {us, Chariot}) |
                             find_nth(position, enemy, &Reach::third, {us, Cannon}))}}};

    // A cannon does not attack the point that it slides to, so one defender there is enough.
    alignas(64) Planes<kBoards> aims{};
    const Bitboard unsafe = theirs.all.without(ours.twice) | theirs.lesser;
    aims[7] = {unsafe, unsafe | below_chariot, theirs.all.without(ours.all) | theirs.lesser,
               unsafe};

    // The end of each loop is mispredicted, so one loop serves the six kinds of target. Three sets
    // spell out in binary which bit of the aims a target has.
    const Bitboard general = position.pieces(them, General);
    const Bitboard chariots = position.pieces(them, Chariot);
    const Bitboard horses_and_cannons = major_pieces(position, them).without(chariots);
    const Bitboard loose_minors =
        position.pieces(them).without(general | chariots | horses_and_cannons | theirs.all);
    const std::array digits{chariots | (horses_and_cannons & theirs.all) | hanging,
                            horses_and_cannons, loose_minors | hanging};
    for (const Square target : general | digits[0] | digits[1] | digits[2]) {
        const AttackingPoints points{position, target};
        auto& plane = aims[std::size_t{digits[0].contains(target)} |
                           (std::size_t{digits[1].contains(target)} << 1) |
                           (std::size_t{digits[2].contains(target)} << 2)];
#pragma GCC unroll 4
        for (std::size_t board = 0; board < kBoards; ++board) {
            store(as_vector(plane[board]) | as_vector(points.of_type[board]), plane[board]);
        }
    }
    turn_into_bytes<simd::WordPair>(ground, ground_);
    turn_into_bytes<simd::WideWords>(aims, aims_);
}

}  // namespace chuhe
