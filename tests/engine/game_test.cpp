#include "engine/game.h"

#include <gtest/gtest.h>

#include <string>

#include "support/error.h"
#include "tests/support/positions.h"

namespace chuhe::test {
namespace {

std::string refusal_of(Game game, std::string_view moves) {
    try {
        game.play(moves);
    } catch (const InputError& error) {
        return error.what();
    }
    return "accepted";
}

TEST(Game, KeepsTheCountersOfItsFen) {
    Game game;
    game.play("h2e2 h9g7 h0g2");
    EXPECT_EQ(game.fen(),
              "rnbakab1r/9/1c4nc1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C1N2/9/RNBAKAB1R b - - 3 2");
    EXPECT_EQ(game.start_fen(), kStartFen);
}

TEST(Game, NumbersMovesWhenBlackStarts) {
    Game game = Game::from_fen("3k5/9/9/9/9/9/9/9/9/R3K4 b - - 7 30");
    game.play("d9d8");
    EXPECT_EQ(game.counters(), (MoveCounters{.clock = 8, .move_number = 31}));
}

TEST(Game, UndoRestoresEverything) {
    Game game;
    game.play("h2e2 h9g7");
    const std::string before = game.fen();
    game.play("e2e6 g7e6");
    game.undo();
    game.undo();
    EXPECT_EQ(game.fen(), before);
    EXPECT_EQ(game.history().size(), 2U);
    EXPECT_THROW(Game{}.undo(), InputError);
}

TEST(Game, IsCutToALengthButNeverLengthened) {
    Game game;
    game.play("h2e2");
    const std::string after_one = game.fen();
    game.play("h9g7 e2e6");
    game.cut_to(5);
    EXPECT_EQ(game.moves().size(), 3U);
    game.cut_to(1);
    EXPECT_EQ(game.fen(), after_one);
}

TEST(Game, PlaysAllOfAListOrNone) {
    Game game;
    game.play("h2e2");
    EXPECT_THROW(game.play("h9g7 h0g2 a0a5"), InputError);
    EXPECT_THROW(game.play("h9g7 nonsense"), InputError);
    ASSERT_EQ(game.moves().size(), 1U);
    EXPECT_EQ(game.moves()[0], move_of("h2e2"));
}

TEST(Game, SaysWhyAMoveIsIllegal) {
    EXPECT_EQ(refusal_of({}, "e5e6"), "illegal move e5e6 at ply 1: there is no piece on e5");
    EXPECT_EQ(refusal_of({}, "h2e2 h0g2"),
              "illegal move h0g2 at ply 2: the horse on h0 is Red's, and Black is to move");
    EXPECT_EQ(
        refusal_of({}, "b0d1"),
        "illegal move b0d1 at ply 1: the horse on b0 cannot go to d1: its leg on c0 is blocked");
    EXPECT_EQ(
        refusal_of({}, "b2b1 b9c7 c0a2"),
        "illegal move c0a2 at ply 3: the elephant on c0 cannot go to a2: its eye on b1 is blocked");
    EXPECT_EQ(refusal_of({}, "b0d2"),
              "illegal move b0d2 at ply 1: the horse on b0 cannot go to d2");
    EXPECT_EQ(refusal_of(Game::from_fen("4k4/9/9/9/9/9/9/9/4C4/4K4 w"), "e1a1"),
              "illegal move e1a1 at ply 1: the generals would face each other");
    EXPECT_EQ(refusal_of(Game::from_fen("3k5/4r4/9/9/9/9/9/9/4C4/4K4 w"), "e1a1"),
              "illegal move e1a1 at ply 1: Red's general would be in check");
}

TEST(Game, GoesOnPastAVerdictUntilItIsFull) {
    Game game;
    for (std::size_t ply = 0; ply < Game::kMaxPlies; ply += 4) {
        game.play("a0a1 a9a8 a1a0 a8a9");
    }
    EXPECT_EQ(game.verdict().result, Result::Draw);
    EXPECT_EQ(refusal_of(game, "a0a1"), "a game holds at most 10000 plies");
}

}  // namespace
}  // namespace chuhe::test
