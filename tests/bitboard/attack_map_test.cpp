#include "bitboard/attack_map.h"

#include <gtest/gtest.h>

#include "bitboard/attacks.h"
#include "bitboard/movegen.h"
#include "support/random.h"
#include "tests/support/positions.h"

namespace chuhe::test {
namespace {

void expect_map_of(const Position& position, const AttackMap& map) {
    for (const Colour side : kColours) {
        const Attacks& attacks = map.of(side);
        for (const Square point : kSquares) {
            const Bitboard attackers = attackers_of(position, point, side);
            const auto by = [&](PieceType type) {
                return (attackers & position.pieces(type)).count();
            };
            using enum PieceType;
            const int lesser =
                by(General) + int{by(Soldier) > 0} + int{by(Advisor) + by(Elephant) > 0};
            const auto found = [point](auto... sets) {
                return std::array{sets.contains(point)...};
            };
            ASSERT_EQ(
                found(attacks.lesser, attacks.horses, attacks.cannons, attacks.all, attacks.twice),
                (std::array{lesser > 0, by(Horse) > 0, by(Cannon) > 0, attackers.any(),
                            lesser + by(Horse) + by(Cannon) + by(Chariot) > 1}))
                << testing::PrintToString(position) << ' ' << point.text();
        }
    }
}

TEST(AttackMap, AgreesWithALookFromEachPoint) {
    for (const Position& position : random_positions(2, 40)) {
        expect_map_of(position, AttackMap{position});
    }
}

TEST(AttackMap, FollowsALineOfPlayThereAndBack) {
    constexpr std::size_t kPlies = 200;
    Random random{1};
    std::vector<Position> line{Position::start()};
    AttackMapStack maps;
    maps.reset(line.back(), kPlies);
    while (line.size() <= kPlies && has_legal_move(line.back())) {
        const MoveList moves = legal_moves(line.back());
        const Move move = moves[random.below(moves.size())];
        line.emplace_back(line.back()).make(move);
        maps.push(move);
        if (random.below(2) == 0) {
            expect_map_of(line.back(), maps.of(line.back()));
        }
    }
    EXPECT_LT(line.back().occupied().count(), 28);
    for (; line.size() > 1; line.pop_back(), maps.pop()) {
        EXPECT_EQ(count_bits(maps.pieces().present()), line.back().occupied().count());
        expect_map_of(line.back(), maps.of(line.back()));
    }
}

}  // namespace
}  // namespace chuhe::test
