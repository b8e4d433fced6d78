#include "bitboard/attack_map.h"

#include "bitboard/attacks.h"

namespace chuhe {
namespace {

using simd::WordPair;

/// What the advisors and elephants attack, all at once by shifts. Each side's stay in its own word,
/// and the two words are laid out alike. A shift that runs off the edge lands on no point that such
/// a piece can reach.
WordPair guarded_points(const Position& position, const TwinSet& occupied) {
    const auto both_sides = [&](PieceType type) {
        return (position.twins(Colour::Red, type) | position.twins(Colour::Black, type)).by_ranks();
    };
    const WordPair advisors = both_sides(PieceType::Advisor);
    const WordPair elephants = both_sides(PieceType::Elephant);
    const WordPair open = ~occupied.by_ranks();
    const auto along = [&](int diagonal) {
        const WordPair steps = (advisors << diagonal) | (advisors >> diagonal);
        const WordPair leaps = (((elephants << diagonal) & open) << diagonal) |
                               (((elephants >> diagonal) & open) >> diagonal);
        return (steps & kHomeOf<PieceType::Advisor>) | (leaps & kHomeOf<PieceType::Elephant>);
    };
    return along(kFiles - 1) | along(kFiles + 1);
}

template <Colour Us>
void find_attacks(const Position& position, const TwinSet& occupied, const PieceList& pieces,
                  WordPair guarded, Attacks& attacks) {
    const auto vector_of = [](Bitboard set) {
        return WordPair{set.half(Colour::Red), set.half(Colour::Black)};
    };
    WordPair all = vector_of(soldier_steps(Us, position.pieces(Us, PieceType::Soldier)));
    WordPair twice(0);
    const auto add = [&](WordPair points) {
        twice |= all & points;
        all |= points;
        return points;
    };
    const auto add_pair = [&]<PieceType Type> {
        WordPair both(0);
#pragma GCC unroll 2
        for (std::size_t copy = 0; copy < 2; ++copy) {
            const std::size_t slot = PieceList::first_slot(Us, Type) + copy;
            const Square from = pieces[slot];
            if (from == PieceList::kCaptured) {
                continue;
            }
            const Cross lines = occupied.through(from);
            std::uint8_t& mobility = attacks.mobility[slot % PieceList::kSlotsPerSide];
            if constexpr (Type == PieceType::Horse) {
                mobility = static_cast<std::uint8_t>(leg_blockers(from, lines));
                both |= add(as_vector(kHorseLeaps[from][mobility]));
            } else {
                const Cross reach = slider_reach<PieceType::Chariot>(from, lines);
                const Cross open = reach.without(lines);
                mobility =
                    static_cast<std::uint8_t>((16 * count_bits(open.rank)) + count_bits(open.file));
                const Cross hit =
                    Type == PieceType::Chariot ? reach : behind_one_screen(from, lines, reach);
                both |= add(hit.square_vector(from));
            }
        }
        return both;
    };
    add(guarded & vector_of(Bitboard::seen_by(Us, kHalfPoints)));
    add(vector_of(Bitboard::seen_by(Us, home_point(position.general(Us)).general_steps)));
    store(all, attacks.lesser);
    store(add_pair.template operator()<PieceType::Horse>(), attacks.horses);
    store(add_pair.template operator()<PieceType::Cannon>(), attacks.cannons);
    add_pair.template operator()<PieceType::Chariot>();
    store(all, attacks.all);
    store(twice, attacks.twice);
}

}  // namespace

[[gnu::flatten, gnu::noinline]] void AttackMap::build(const Position& position) {
    const TwinSet occupied = position.twins(Colour::Red) | position.twins(Colour::Black);
    const WordPair guarded = guarded_points(position, occupied);
    find_attacks<Colour::Red>(position, occupied, pieces_, guarded, sides_[0]);
    find_attacks<Colour::Black>(position, occupied, pieces_, guarded, sides_[1]);
    is_built_ = true;
}

}  // namespace chuhe
