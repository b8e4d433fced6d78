#include "bitboard/movegen.h"

#include <gmock/gmock.h>

#include <set>

#include "bitboard/attacks.h"
#include "bitboard/generator.h"
#include "bitboard/perft.h"
#include "support/random.h"
#include "tests/bitboard/reference_rules.h"
#include "tests/support/positions.h"

namespace chuhe::test {
namespace {

std::multiset<std::string> texts_of(const auto& moves) {
    std::multiset<std::string> texts;
    for (const Move move : moves) {
        texts.insert(move.text());
    }
    return texts;
}

TEST(Generator, AgreesWithThePlainRules) {
    for (const Position& position : random_positions(2, 1000)) {
        const std::vector<Move> expected = reference::legal_moves(position.setup());
        ASSERT_EQ(texts_of(legal_moves(position)), texts_of(expected))
            << testing::PrintToString(position);
        EXPECT_EQ(count_legal_moves(position), expected.size());
        EXPECT_EQ(has_legal_move(position), !expected.empty());
        const bool checked =
            reference::is_general_attacked(position.setup(), position.side_to_move());
        EXPECT_EQ(in_check(position), checked);
        EXPECT_EQ(checkers(position, position.side_to_move()).any(), checked);
    }
}

TEST(Generator, SplitsMovesIntoCapturesAndQuiets) {
    for (const Position& position : random_positions(3, 500)) {
        std::vector<Move> captures;
        std::vector<Move> quiets;
        for (const Move move : legal_moves(position)) {
            (position.at(move.to()) ? captures : quiets).push_back(move);
        }
        EXPECT_EQ(texts_of(legal_captures(position)), texts_of(captures));
        EXPECT_EQ(texts_of(legal_quiets(position)), texts_of(quiets));
    }
}

TEST(Generator, FindsNoMoveInCheckmateOrStalemate) {
    const Position mated = position_of("R2k5/R8/9/9/9/9/9/9/9/4K4 b");
    const Position stalemated = position_of("3k5/R8/9/9/9/9/9/9/9/4K4 b");
    EXPECT_TRUE(legal_moves(mated).empty() && in_check(mated));
    EXPECT_TRUE(legal_moves(stalemated).empty() && !in_check(stalemated));
    EXPECT_FALSE(has_legal_move(mated));
    EXPECT_FALSE(has_legal_move(stalemated));
}

TEST(IsLegal, AcceptsExactlyTheGeneratedMovesAmongAllCodes) {
    for (const Position& position : random_positions(4, 20)) {
        std::vector<Move> accepted;
        for (unsigned code = 0; code <= UINT16_MAX; ++code) {
            if (const Move move = Move::from_code(code); is_legal(position, move)) {
                accepted.push_back(move);
            }
        }
        EXPECT_EQ(texts_of(accepted), texts_of(legal_moves(position)));
    }
}

TEST(Position, MakeEqualsAFreshPositionAndUnmakeRestoresEverything) {
    for (const Position& before : random_positions(5, 300)) {
        Position position = before;
        for (const Move move : legal_moves(before)) {
            const Change change = position.make(move);
            ASSERT_EQ(position, Position{position.setup()});
            ASSERT_EQ(position.key(), before.key_after(move));
            ASSERT_NE(position.key(), before.key());
            ASSERT_EQ(gives_check(before, move), in_check(position));
            Position with_key = position;
            with_key.unmake(change, before.key());
            ASSERT_EQ(with_key, before);
            position.unmake(change);
            ASSERT_EQ(position, before);
        }
    }
}

TEST(Generator, ListsMovesInTheOrderThatItVisitsThem) {
    for (const Position& position : random_positions(7, 300)) {
        std::vector<Move> visited;
        const auto visit = [&](Move move) { visited.push_back(move); };
        generate<MoveKind::All>(position, MoveVisitor<decltype(visit)>{visit});
        const MoveList listed = legal_moves(position);
        EXPECT_THAT(visited, testing::ElementsAreArray(listed.begin(), listed.end()));
    }
}

TEST(TwinSet, HoldsTheSamePointsByRanksAndByFiles) {
    Random random{8};
    for (const Square centre : kSquares) {
        const Bitboard squares = Bitboard{random.next(), random.next()} & Bitboard::all();
        TwinSet twins;
        for (const Square square : squares) {
            twins ^= TwinSet::of(square);
        }
        EXPECT_EQ(twins.squares(), squares);
        EXPECT_EQ(twins.through(centre).squares(centre),
                  squares & (Cross{kWholeRank, kWholeFile}.squares(centre)));
    }
}

}  // namespace
}  // namespace chuhe::test
