#include "engine/verdict.h"

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "engine/game.h"
#include "engine/losing_moves.h"
#include "support/text.h"
#include "tests/support/positions.h"
#include "tests/support/shared_data.h"

namespace chuhe::test {
namespace {

Game played(std::string_view fen, std::string_view moves, int times = 1, Rules rules = {}) {
    Game game = Game::from_fen(fen, rules);
    for (int lap = 0; lap < times; ++lap) {
        game.play(moves);
    }
    return game;
}

/// Each losing move, followed by its reply if it needs one.
std::vector<std::string> losing_texts(const Game& game) {
    std::vector<std::string> texts;
    for (const LosingMove& losing : moves_losing_by_repetition(game)) {
        texts.push_back(losing.move.text() + (losing.reply ? " " + losing.reply.text() : ""));
    }
    return texts;
}

constexpr std::string_view kChecking = "3k5/R8/9/9/9/9/8p/9/9/5K3 w";
constexpr std::string_view kCheckLap = "a8a9 d9d8 a9a8 d8d9";
constexpr std::string_view kChasing = "3k5/9/9/9/1c7/9/9/9/9/R3K4 w";
constexpr std::string_view kChaseLap = "a0b0 b5a5 b0a0 a5b5";

TEST(Verdict, CheckmateAndStalemateBothLose) {
    const Verdict mate = played("3k5/R8/1R7/9/9/9/9/9/9/4K4 w", "b7b9").verdict();
    EXPECT_EQ(mate.result, Result::RedWins);
    EXPECT_EQ(mate.reason, Reason::Checkmate);

    const Verdict stalemate = Game::from_fen("3k5/R8/9/9/9/9/9/9/9/4K4 b").verdict();
    EXPECT_EQ(stalemate.result, Result::RedWins);
    EXPECT_EQ(stalemate.reason, Reason::Stalemate);
    EXPECT_EQ(stalemate.explanation, "Red wins by stalemate: Black has no legal move.");
}

TEST(Verdict, NamesTheCheckingPieceAndThePlies) {
    EXPECT_FALSE(played(kChecking, kCheckLap).verdict().is_over());
    const Verdict verdict = played(kChecking, kCheckLap, 2).verdict();
    EXPECT_EQ(verdict.result, Result::BlackWins);
    EXPECT_EQ(verdict.reason, Reason::PerpetualCheck);
    EXPECT_EQ(verdict.explanation,
              "Red loses because the chariot on a8 gave check on every move from ply 1 to 7.");
}

TEST(Verdict, CarriesTheFactsOfAChase) {
    Game game = played("3k5/9/9/9/2c6/9/9/9/9/R3K4 b", "c5b5");
    game.play(kChaseLap);
    game.play(kChaseLap);
    const Verdict verdict = game.verdict();
    EXPECT_EQ(verdict.reason, Reason::PerpetualChase);
    EXPECT_EQ(verdict.explanation,
              "Red loses because the chariot on a0 chased the unprotected cannon on b5 on every "
              "move from ply 2 to 8.");
    ASSERT_EQ(verdict.offences.size(), 1U);
    const Offence& offence = verdict.offences[0];
    EXPECT_EQ(offence.offender, Colour::Red);
    EXPECT_EQ(offence.conduct, Conduct::Chase);
    EXPECT_EQ(offence.threat, Threat::Unprotected);
    EXPECT_EQ(offence.attackers,
              (std::vector<PlacedPiece>{{{Colour::Red, PieceType::Chariot}, {0, 0}}}));
    EXPECT_EQ(offence.victim, (PlacedPiece{{Colour::Black, PieceType::Cannon}, {1, 5}}));
}

TEST(Verdict, AHarmlessRepetitionIsADraw) {
    const Verdict verdict = played(kStartFen, "b0c2 b9c7 c2b0 c7b9", 2).verdict();
    EXPECT_EQ(verdict.result, Result::Draw);
    EXPECT_EQ(verdict.reason, Reason::Repetition);
    EXPECT_TRUE(verdict.offences.empty());
}

TEST(Verdict, OccurrencesNeedNotBeEvenlySpaced) {
    Game game = played(kStartFen, "a0a1 a9a8 a1a0 a8a9 i0i1 i9i8 i1i2 i8i7 i2i0");
    EXPECT_FALSE(game.verdict().is_over());
    game.play("i7i9");
    EXPECT_EQ(game.verdict().reason, Reason::Repetition);
}

TEST(Verdict, ALossByTheRulesIsNeverCalledMate) {
    const Game game =
        played("3ak1b2/4a4/9/8p/3P5/4R3P/7n1/4B4/1Cr1A4/3AK1B2 w", "b1b9 c1c9 b9b1 c9c1", 2);
    EXPECT_EQ(game.verdict().reason, Reason::PerpetualChase);
    EXPECT_EQ(game.verdict().result, Result::RedWins);
}

TEST(Verdict, MaterialIsInsufficientOnlyWithoutAnyAttacker) {
    EXPECT_EQ(Game::from_fen("2bakab2/9/9/9/9/9/9/9/4A4/2BAK1B2 w").verdict().reason,
              Reason::InsufficientMaterial);
    // Chess would call the first two drawn, but a lone horse or soldier wins against a bare
    // general.
    for (const std::string_view fen : {"3k5/9/9/9/9/9/9/9/9/N3K4 w", "3k5/9/9/9/9/9/P8/9/9/4K4 w",
                                       "3k5/9/9/9/9/9/9/9/9/C2AK4 w"}) {
        EXPECT_FALSE(Game::from_fen(fen).verdict().is_over()) << fen;
    }
}

TEST(MoveLimit, IsASetting) {
    constexpr std::string_view kLate = "3k5/9/9/9/9/9/9/9/9/R3K4 w - - 118 90";
    EXPECT_FALSE(played(kLate, "a0a1").verdict().is_over());
    EXPECT_EQ(played(kLate, "a0a1 d9d8").verdict().reason, Reason::MoveLimit);
    EXPECT_FALSE(played(kLate, "a0a1 d9d8", 1, {.move_limit = 0}).verdict().is_over());
    EXPECT_EQ(played(kLate, "", 1, {.move_limit = 100}).verdict().reason, Reason::MoveLimit);
}

TEST(MoveLimit, YieldsToMateAndToRepetition) {
    EXPECT_EQ(played("3k5/R8/1R7/9/9/9/9/9/9/4K4 w - - 119 90", "b7b9").verdict().reason,
              Reason::Checkmate);
    EXPECT_EQ(played(kChecking, kCheckLap, 2, {.move_limit = 8}).verdict().reason,
              Reason::PerpetualCheck);
}

TEST(MoveLimit, OnlyACaptureResetsTheClock) {
    Game game;
    game.play("a3a4 a6a5");
    EXPECT_EQ(game.counters().clock, 2);
    game.play("a4a5");
    EXPECT_EQ(game.counters().clock, 0);
}

TEST(MoveLimit, SurplusChecksAndTheirRepliesDoNotCount) {
    Game game = played(kChecking, kCheckLap, 5);
    EXPECT_EQ(game.counters().clock, 20);
    game.play(kCheckLap);
    game.play(kCheckLap);
    EXPECT_EQ(game.counters().clock, 20);
    game.play("a8a3 d9d8");
    EXPECT_EQ(game.counters().clock, 22);
    // A capture gives the side ten checks again.
    game.play("a3i3 d8d9 i3i9 d9d8");
    EXPECT_EQ(game.counters().clock, 3);
}

TEST(MoveLimit, UncountedPliesStillRepeat) {
    Game game = played(kChecking, kCheckLap, 5);
    game.play("a8b8 i3h3");
    game.play("b8b9 d9d8 b9b8 d8d9 b8b9 d9d8 b9b8 d8d9");
    EXPECT_EQ(game.counters().clock, 22);
    EXPECT_EQ(game.verdict().reason, Reason::PerpetualCheck);
}

TEST(LosingMoves, AreFoundThroughTheReply) {
    Game game = played(kChasing, kChaseLap);
    EXPECT_TRUE(losing_texts(game).empty());
    game.play("a0b0 b5a5");
    EXPECT_EQ(losing_texts(game), std::vector<std::string>{"b0a0 a5b5"});
    // The move that completes the repetition wins for the side that is chased.
    game.play("b0a0");
    EXPECT_TRUE(losing_texts(game).empty());
}

TEST(LosingMoves, AreFoundAtOnce) {
    const Game game = played("3k5/9/9/9/1c7/9/9/9/9/1R2K4 b", "b5a5 b0a0 a5b5 a0b0 b5a5 b0a0 a5b5");
    EXPECT_EQ(losing_texts(game), std::vector<std::string>{"a0b0"});
    EXPECT_EQ(moves_losing_by_repetition(game).at(0).verdict.reason, Reason::PerpetualChase);
}

TEST(LosingMoves, LeaveOutAMoveThatDrawsBeforeTheReply) {
    Game game = played(kChasing, kChaseLap, 1, {.move_limit = 7});
    game.play("a0b0 b5a5");
    EXPECT_TRUE(losing_texts(game).empty());
}

Result with_colours_swapped(Result result) {
    if (result == Result::RedWins || result == Result::BlackWins) {
        return result == Result::RedWins ? Result::BlackWins : Result::RedWins;
    }
    return result;
}

/// The result of a row of rulings.tsv, as it would be without the mirroring and the flip.
Result rule_on(const std::vector<std::string>& row, bool mirror, bool flip) {
    chuhe::Setup setup = position_of(row[1]).setup();
    setup = mirror ? setup.mirrored() : setup;
    Game game{Position{flip ? setup.flipped() : setup}};
    for (const std::string_view word : split_words(row[2])) {
        EXPECT_FALSE(game.verdict().is_over()) << row[0] << " at ply " << game.moves().size();
        const Move move = mirror ? move_of(word).mirrored() : move_of(word);
        game.play(flip ? move.flipped() : move);
    }
    const Verdict verdict = game.verdict();
    EXPECT_TRUE(verdict.result == Result::Draw ? verdict.offences.size() % 2 == 0
                                               : !verdict.offences.empty())
        << row[0];
    return flip ? with_colours_swapped(verdict.result) : verdict.result;
}

TEST(Verdict, MatchesThePublishedRulings) {
    SKIP_WITHOUT_SHARED("rulings.tsv");
    const auto rows = shared_rows("rulings.tsv");
    ASSERT_EQ(rows.size(), 1 + 155U);
    std::vector<std::string> missed;
    for (const auto& row : std::span{rows}.subspan(1)) {
        const Result result = rule_on(row, false, false);
        EXPECT_EQ(rule_on(row, true, false), result) << row[0];
        EXPECT_EQ(rule_on(row, false, true), result) << row[0];
        EXPECT_EQ(rule_on(row, true, true), result) << row[0];
        if (name_of(result) != row[3]) {
            missed.push_back(row[0]);
        }
    }
    // Both are described in docs/rules.md.
    EXPECT_EQ(missed, (std::vector<std::string>{"o513", "o550"}));
}

}  // namespace
}  // namespace chuhe::test
