#include "eval/inputs.h"

#include <gtest/gtest.h>

#include <set>

#include "bitboard/attacks.h"
#include "tests/support/positions.h"

namespace chuhe::test {
namespace {

unsigned state_of(const Position& position, Square square, Aspect aspect) {
    const Piece piece = position.at(square);
    const unsigned first = aspect == Aspect::Danger ? 0 : Input::kDangers;
    const unsigned last =
        aspect == Aspect::Danger ? Input::kDangers : Input::relations_of(piece.type());
    const InputChange inputs = Inputs{position, true}.all();
    for (unsigned n = first; n < last; ++n) {
        if (std::ranges::count(inputs.added.relations, Input::nth_relation(piece, square, n)) > 0) {
            return n - first + 1;
        }
    }
    return 0;
}

TEST(Input, HasARowOfItsOwn) {
    std::set<std::size_t> pieces;
    std::set<std::size_t> relations;
    for_each_placement([&](Piece piece, Square square) {
        EXPECT_TRUE(pieces.insert(Input::of_piece(piece, square).index()).second);
        for (unsigned n = 0; n < Input::relations_of(piece.type()); ++n) {
            EXPECT_TRUE(relations.insert(Input::nth_relation(piece, square, n).index()).second);
        }
    });
    for (const Colour attacker : kColours) {
        for (unsigned number = 0; number < Matchup::kCount; ++number) {
            EXPECT_TRUE(relations.insert(Input::of_matchup(attacker, number).index()).second);
        }
    }
    EXPECT_LT(*pieces.rbegin(), Input::kPieceCount);
    EXPECT_LT(*relations.rbegin(), Input::kRelationCount);
    EXPECT_FALSE(relations.contains(Input{}.index()));
}

TEST(Inputs, NameTheLeastAttackerAndAnyDefender) {
    for (const Position& position : random_positions(4, 30)) {
        for (const Square square : position.occupied()) {
            const Piece piece = position.at(square);
            if (piece.type() == PieceType::General) {
                continue;
            }
            constexpr std::array<unsigned, kPieceTypeIndices> kRanks{0, 1, 1, 1, 2, 4, 3, 1};
            unsigned least = 0;
            for (const Square from : attackers_of(position, square, opposite(piece.colour()))) {
                const unsigned rank = kRanks[index_of(position.at(from).type())];
                least = least == 0 ? rank : std::min(least, rank);
            }
            const bool defended = attackers_of(position, square, piece.colour()).any();
            const bool flag =
                least != 0 ? defended : !defended && kRanks[index_of(piece.type())] > 1;
            ASSERT_EQ(state_of(position, square, Aspect::Danger), (2 * least) + (flag ? 1 : 0))
                << testing::PrintToString(position) << ' ' << square.text();
        }
    }
}

TEST(Inputs, SetEachSidesAttackersAgainstTheOthersGuard) {
    const InputChange inputs =
        Inputs{position_of("2bak4/9/4b4/c5n2/9/9/P1P1P1P1P/9/4A4/RR1K5 w"), true}.all();
    const auto count = [&](Colour attacker, Matchup matchup) {
        return std::ranges::count(inputs.added.relations,
                                  Input::of_matchup(attacker, matchup.number()));
    };
    EXPECT_EQ(count(Colour::Red,
                    {.chariots = 2, .soldiers = 3, .enemy_advisors = 1, .enemy_elephants = 2}),
              1);
    EXPECT_EQ(count(Colour::Black, {.cannons = 1, .horses = 1, .enemy_advisors = 1}), 1);
    EXPECT_EQ((Matchup{2, 2, 2, 5, 2, 2}.number()), Matchup::kCount - 1);
}

TEST(Inputs, SeePinsLegsAndCrampedPieces) {
    const auto state = [](std::string_view fen, std::string_view square) {
        return state_of(position_of(fen), *Square::parse(square), Aspect::Freedom);
    };
    // A hollow cannon, a chariot behind one screen, a cannon behind two, and the other general.
    EXPECT_EQ(state("4k4/9/9/9/4C4/9/9/9/9/3K5 w", "e9"), 1U);
    EXPECT_EQ(state("4k4/4a4/9/9/4R4/9/9/9/9/3K5 w", "e9"), 2U);
    EXPECT_EQ(state("4k4/4a4/4b4/9/4C4/9/9/9/9/3K5 w", "e9"), 4U);
    EXPECT_EQ(state("4k4/4a4/9/9/9/9/9/9/9/4K4 w", "e9"), 8U);

    const std::string_view start = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w";
    // Both side legs; no point along the rank and two along the file; six and five.
    EXPECT_EQ(state(start, "b0"), 0b0101U);
    EXPECT_EQ(state(start, "a0"), 0b11'10U);
    EXPECT_EQ(state(start, "b2"), 0U);
}

}  // namespace
}  // namespace chuhe::test
