#include "eval/inputs.h"

#include "bitboard/attacks.h"
#include "bitboard/material.h"
#include "support/simd.h"

namespace chuhe {
namespace {

/// How short of open points a slider is along one line: 0 for five or more, 1 for three or four, 2
/// for one or two, and 3 for none.
unsigned shortage_of(LineMask open) {
    return (0b01'01'10'10'11U >> (2 * count_bits(open))) & 3;
}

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
unsigned exposure_of(const Position& position, Square general, Cross occupied, Colour enemy) {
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

}  // namespace

/// The points that one side attacks, by the kind of attacker. Pins are ignored.
struct Inputs::Attacks {
    /// By soldiers, advisors, elephants and the general.
    Bitboard lesser;
    Bitboard horses;
    /// With the open points that they slide to, which do no harm: only pieces are looked up.
    Bitboard cannons;
    Bitboard chariots;

    [[nodiscard]] Bitboard all() const { return lesser | horses | cannons | chariots; }
};

void Inputs::read(const Position& position, bool with_relations) {
    board_ = position.setup().board;
    occupied_ = position.occupied();
    has_relations_ = with_relations;
    if (with_relations) {
        read_relations(position);
    }
}

[[gnu::flatten, gnu::noinline]] void Inputs::read_relations(const Position& position) {
    const TwinSet occupied = position.twins(Colour::Red) | position.twins(Colour::Black);
    slots_ = {};
    const Attacks red = read_side<Colour::Red>(position, occupied);
    const Attacks black = read_side<Colour::Black>(position, occupied);

    const Bitboard generals = position.pieces(PieceType::General);
    const Bitboard reds = position.pieces(Colour::Red).without(generals);
    const Bitboard blacks = position.pieces(Colour::Black).without(generals);
    const auto victims = [&](Bitboard of_red, Bitboard of_black) {
        return (of_red & blacks) | (of_black & reds);
    };
    const Bitboard by_lesser = victims(red.lesser, black.lesser);
    const Bitboard by_horse = victims(red.horses, black.horses).without(by_lesser);
    const Bitboard by_cannon = victims(red.cannons, black.cannons).without(by_lesser | by_horse);
    const Bitboard attacked = victims(red.all(), black.all());
    const Bitboard defended = victims(black.all(), red.all());
    const Bitboard majors =
        major_pieces(position, Colour::Red) | major_pieces(position, Colour::Black);
    // Bit 0 marks a piece that is attacked and defended, or a major piece that is neither. The
    // other bits count the least attacker from 1 to 4.
    danger_ = {(attacked & defended) | majors.without(attacked | defended), by_lesser | by_cannon,
               by_horse | by_cannon, attacked.without(by_lesser | by_horse | by_cannon)};
}

template <Colour Us>
Inputs::Attacks Inputs::read_side(const Position& position, const TwinSet& occupied) {
    // Each type has slots of its own, so that one piece's fall does not move the others'.
    Input* const slots = &slots_[index_of(Us) * kSlotsPerSide];
    const auto for_each = [&](PieceType type, int first_slot, auto state_of) {
        int count = 0;
        for (const Square square : position.pieces(Us, type)) {
            slots[first_slot + count++] = Input::of_relation(
                {Us, type}, square, Aspect::Freedom, state_of(square, occupied.through(square)));
        }
        return count;
    };
    const auto cramp_of = [](Cross reach, Cross lines) {
        const Cross open = reach.without(lines);
        return (shortage_of(open.rank) << 2) | shortage_of(open.file);
    };

    Attacks attacks;
    Matchup matchup;
    matchup.chariots = for_each(PieceType::Chariot, 0, [&](Square from, Cross lines) {
        const Cross reach = slider_reach<PieceType::Chariot>(from, lines);
        attacks.chariots |= reach.squares(from);
        return cramp_of(reach, lines);
    });
    matchup.cannons = for_each(PieceType::Cannon, 2, [&](Square from, Cross lines) {
        const Cross reach = slider_reach<PieceType::Cannon>(from, lines);
        attacks.cannons |= reach.squares(from);
        return cramp_of(reach, lines);
    });
    matchup.horses = for_each(PieceType::Horse, 4, [&](Square from, Cross lines) {
        const std::size_t legs = leg_blockers(from, lines);
        attacks.horses |= kHorseLeaps[from][legs];
        return kLegStates[index_of(Us)][static_cast<std::size_t>(from.file())][legs];
    });
    const Square general = position.general(Us);
    slots[6] =
        Input::of_relation({Us, PieceType::General}, general, Aspect::Freedom,
                           exposure_of(position, general, occupied.through(general), opposite(Us)));
    const auto count_theirs = [&](PieceType guard) {
        return count_bits(position.pieces(opposite(Us), guard).half(opposite(Us)));
    };
    matchup.soldiers = position.pieces(Us, PieceType::Soldier).count();
    matchup.enemy_advisors = count_theirs(PieceType::Advisor);
    matchup.enemy_elephants = count_theirs(PieceType::Elephant);
    slots[7] = Input::of_matchup(Us, matchup.number());
    attacks.lesser = soldier_steps(Us, position.pieces(Us, PieceType::Soldier)) |
                     guarded_points(position, Us) |
                     Bitboard::seen_by(Us, home_point(general).general_steps);
    return attacks;
}

Input Inputs::danger_on(Square square) const {
    const auto bit = [&](std::size_t plane) {
        return unsigned{danger_[plane].contains(square)} << plane;
    };
    return Input::of_relation(board_[square], square, Aspect::Danger,
                              bit(0) | bit(1) | bit(2) | bit(3));
}

[[gnu::flatten]] InputChange Inputs::since(const Inputs& before, Bitboard touched) const {
    InputChange change;
    for (const Square square : touched) {
        const Piece gone = before.board_[square];
        const Piece come = board_[square];
        change.removed.pieces.add(Input::of_piece(gone, square), static_cast<bool>(gone));
        change.added.pieces.add(Input::of_piece(come, square), static_cast<bool>(come));
    }
    if (!has_relations_) {
        return change;
    }
    const auto exchange = [&change](Input gone, Input come) {
        change.removed.relations.add(gone, static_cast<bool>(gone));
        change.added.relations.add(come, static_cast<bool>(come));
    };

    Bitboard differing = touched;
    Bitboard marked;
#pragma GCC unroll 4
    for (std::size_t plane = 0; plane < danger_.size(); ++plane) {
        differing |= before.danger_[plane] ^ danger_[plane];
        marked |= before.danger_[plane] | danger_[plane];
    }
    for (const Square square : differing& marked) {
        exchange(before.danger_on(square), danger_on(square));
    }
    for (Word slots = simd::differing_shorts(slots_.data(), before.slots_.data()); slots != 0;
         slots = without_lowest_bit(slots)) {
        exchange(before.slots_[lowest_bit(slots)], slots_[lowest_bit(slots)]);
    }
    return change;
}

}  // namespace chuhe
