#include "eval/inputs.h"

#include <algorithm>

#include "bitboard/leapers.h"

namespace chuhe {
namespace {

using simd::Bytes;
using simd::WordPair;

/// A chariot's or cannon's state, by its mobility. It has two bits for the rank and two for the
/// file: 0 for five or more open points, 1 for three or four, 2 for one or two, and 3 for none.
constexpr auto kSliderStates = [] {
    const auto shortage = [](int open) { return 3 - std::min((open + 1) / 2, 3); };
    std::array<std::uint8_t, 256> states{};
    for (int mobility = 0; std::uint8_t& state : states) {
        state = static_cast<std::uint8_t>((4 * shortage(mobility / 16)) + shortage(mobility % 16));
        ++mobility;
    }
    return states;
}();

/// A horse's blocked legs as a state, by its colour, its file and leg_blockers(). It must be the
/// same in every view: bit 0 is the leg toward the nearer edge, bit 1 the one behind, bit 2 the one
/// toward the centre, and bit 3 the one ahead.
constexpr auto kLegStates = [] {
    std::array<std::array<ByBlockers<std::uint8_t>, kFiles>, 2> states{};
    for (const Colour colour : kColours) {
        for (std::size_t file = 0; file < kFiles; ++file) {
            for (unsigned blockers = 0; blockers < 16; ++blockers) {
                const auto leg = [blockers](unsigned bit) { return (blockers >> bit) & 1; };
                const bool is_left = file <= kFiles / 2;
                const bool is_right = file >= kFiles / 2;
                // On the central file, a single leg to either side counts as the inner one.
                const unsigned outer = (is_left ? leg(0) : 1) & (is_right ? leg(2) : 1);
                const unsigned inner = (is_right ? leg(0) : 0) | (is_left ? leg(2) : 0);
                const unsigned behind = colour == Colour::Red ? 1 : 3;
                states[index_of(colour)][file][blockers] = static_cast<std::uint8_t>(
                    outer | (leg(behind) << 1) | (inner << 2) | (leg(behind ^ 2) << 3));
            }
        }
    }
    return states;
}();

/// What would check a general if a screen came or went. Bit 0 is a cannon with no screen, bit 1 a
/// chariot behind one, bit 2 a cannon behind two, and bit 3 the other general behind one.
unsigned exposure_of(const Position& position, Square general, Colour enemy) {
    const Cross occupied = position.occupied_through(general);
    const Reach rank = reach_from(general.file(), occupied.rank);
    const Reach file = reach_from(general.rank(), occupied.file);
    const auto holds = [&](Cross points, PieceType type) {
        const Cross found = points & position.twins(enemy, type).through(general);
        return unsigned{(found.rank | found.file) != 0};
    };
    return holds({rank.chariot(), file.chariot()}, PieceType::Cannon) |
           (holds({rank.cannon(), file.cannon()}, PieceType::Chariot) << 1) |
           (holds({rank.third(), file.third()}, PieceType::Cannon) << 2) |
           (holds({0, file.cannon()}, PieceType::General) << 3);
}

constexpr auto kPieceInSlot = [] {
    std::array<Piece, PieceList::kSlots> pieces;
    for (const Colour colour : kColours) {
        for (const PieceType type : kPieceTypes) {
            std::fill_n(&pieces[PieceList::first_slot(colour, type)], count_in_set(type),
                        Piece{colour, type});
        }
    }
    return pieces;
}();

/// Each piece's state of danger, as the set of points for each of its four bits. A state is twice
/// the least attacker, counted from 1 to 4 as lesser piece, horse, cannon or chariot. One is added
/// for a piece that is both attacked and defended, and for a major piece that is neither. A general
/// has none.
std::array<WordPair, 4> danger_planes(const Position& position, const AttackMap& map) {
    using enum PieceType;
    const auto pieces = [&](Colour side) {
        return position.twins(side) ^ position.twins(side, General);
    };
    const auto majors = [&](Colour side) {
        return position.twins(side, Chariot) | position.twins(side, Horse) |
               position.twins(side, Cannon);
    };
    const WordPair reds = pieces(Colour::Red).by_ranks();
    const WordPair blacks = pieces(Colour::Black).by_ranks();
    const Attacks& red = map.of(Colour::Red);
    const Attacks& black = map.of(Colour::Black);
    const auto pieces_on = [&](const Bitboard& for_reds, const Bitboard& for_blacks) {
        return (reds & as_vector(for_reds)) | (blacks & as_vector(for_blacks));
    };
    const WordPair by_lesser = pieces_on(black.lesser, red.lesser);
    const WordPair by_horse = pieces_on(black.horses, red.horses) & ~by_lesser;
    const WordPair by_cannon = pieces_on(black.cannons, red.cannons) & ~(by_lesser | by_horse);
    const WordPair attacked = pieces_on(black.all, red.all);
    const WordPair defended = pieces_on(red.all, black.all);
    const WordPair loose =
        (majors(Colour::Red) | majors(Colour::Black)).by_ranks() & ~(attacked | defended);
    return {(attacked & defended) | loose, by_lesser | by_cannon, by_horse | by_cannon,
            attacked & ~(by_lesser | by_horse | by_cannon)};
}

/// The states of freedom in one side's slots. Only the major pieces and the general have one.
template <Colour Us>
WordPair freedoms_of(const Position& position, const AttackMap& map) {
    constexpr std::size_t kHorses = PieceList::first_slot(Colour::Red, PieceType::Horse);
    constexpr std::size_t kGeneral = PieceList::first_slot(Colour::Red, PieceType::General);
    const auto square_in = [&](std::size_t slot) {
        return map.pieces()[(PieceList::kSlotsPerSide * index_of(Us)) + slot];
    };
    const auto& mobility = map.of(Us).mobility;
    Word states = Word{exposure_of(position, square_in(kGeneral), opposite(Us))} << (8 * kGeneral);
#pragma GCC unroll 6
    for (std::size_t slot = 0; slot < kGeneral; ++slot) {
        const auto file = static_cast<std::size_t>(square_in(slot).file());
        states |= Word{slot < kHorses ? kSliderStates[mobility[slot]]
                                      : kLegStates[index_of(Us)][file][mobility[slot]]}
                  << (8 * slot);
    }
    return {states, Word{0}};
}

/// `present` has a bit for each slot that holds a piece.
Input matchup_of(Colour attacker, std::uint32_t present) {
    const auto count = [present](Colour colour, PieceType type) {
        return count_bits(present & (((Word{1} << count_in_set(type)) - 1)
                                     << PieceList::first_slot(colour, type)));
    };
    using enum PieceType;
    return Input::of_matchup(
        attacker, Matchup{count(attacker, Chariot), count(attacker, Cannon), count(attacker, Horse),
                          count(attacker, Soldier), count(opposite(attacker), Advisor),
                          count(opposite(attacker), Elephant)}
                      .number());
}

}  // namespace

Inputs::Inputs(const Position& position, bool with_relations) {
    if (with_relations) {
        read(position, AttackMap{position});
    } else {
        read(PieceList{position});
    }
}

[[gnu::flatten]] void Inputs::read(const Position& position, const AttackMap& map) {
    pieces_ = map.pieces();
    has_relations_ = true;
    const std::array dangers = danger_planes(position, map);
    const WordPair red = freedoms_of<Colour::Red>(position, map);
    const WordPair black = freedoms_of<Colour::Black>(position, map);
    PieceList::for_each_vector([&](std::size_t first) {
        simd::bits_at(dangers, pieces_.squares(first)).store_aligned(&states_[first]);
        simd::joined(first == 0 ? red : black, black)
            .store_aligned(&states_[PieceList::kSlots + first]);
    });
}

[[gnu::flatten]] InputChange Inputs::since(const Inputs& before) const {
    // These masks have a bit for each slot.
    const std::uint32_t was_present = before.pieces_.present();
    const std::uint32_t is_present = pieces_.present();
    const std::uint32_t moved = ~PieceList::slots_where(
        [&](std::size_t first) { return pieces_.squares(first) == before.pieces_.squares(first); });

    InputChange change;
    for (Word rest = moved; rest != 0; rest = without_lowest_bit(rest)) {
        const unsigned slot = lowest_bit(rest);
        change.removed.pieces.add(Input::of_piece(kPieceInSlot[slot], before.pieces_[slot]),
                                  ((was_present >> slot) & 1) != 0);
        change.added.pieces.add(Input::of_piece(kPieceInSlot[slot], pieces_[slot]),
                                ((is_present >> slot) & 1) != 0);
    }
    if (!has_relations_) {
        return change;
    }

    // And these have a bit for each state: the 32 dangers, and then the 32 freedoms.
    const auto twice = [](Word slots) { return slots | (slots << PieceList::kSlots); };
    const auto equal = [](const States& one, const States& other) {
        Word bits = 0;
#pragma GCC unroll 4
        for (std::size_t first = 0; first < one.size(); first += Bytes::size) {
            bits |= Word{simd::mask_of(Bytes::load_unaligned(&one[first]) ==
                                       Bytes::load_unaligned(&other[first]))}
                    << first;
        }
        return bits;
    };
    const Word differing = ~equal(states_, before.states_) | twice(moved);
    const auto list = [&](const Inputs& inputs, std::uint32_t present, auto& relations) {
        for (Word rest = differing & twice(present) & ~equal(inputs.states_, {}); rest != 0;
             rest = without_lowest_bit(rest)) {
            const unsigned index = lowest_bit(rest);
            const unsigned slot = index % PieceList::kSlots;
            relations.add(Input::of_relation(kPieceInSlot[slot], inputs.pieces_[slot],
                                             static_cast<Aspect>(index / PieceList::kSlots),
                                             inputs.states_[index]));
        }
    };
    list(*this, is_present, change.added.relations);
    list(before, was_present, change.removed.relations);

    if (was_present != is_present) {
#pragma GCC unroll 2
        for (const Colour attacker : kColours) {
            const Input old = matchup_of(attacker, was_present);
            const Input now = matchup_of(attacker, is_present);
            change.removed.relations.add(old, was_present != 0 && old != now);
            change.added.relations.add(now, was_present == 0 || old != now);
        }
    }
    return change;
}

}  // namespace chuhe
