#include "bitboard/repetition.h"

#include <gtest/gtest.h>

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "support/text.h"
#include "tests/support/positions.h"

namespace chuhe::test {
namespace {

/// The points of the pieces that `move` chases, in the order of a Bitboard.
std::string chased_by(std::string_view fen, std::string_view move) {
    Position position = position_of(fen);
    EXPECT_TRUE(is_legal(position, move_of(move))) << fen;
    const Bitboard suspects = chaseable_pieces(position, opposite(position.side_to_move()));
    std::string victims;
    for (const Square victim : chases_of(position, move_of(move), suspects).victims) {
        victims += victim.text();
    }
    EXPECT_EQ(position, position_of(fen));
    return victims;
}

TEST(Chase, NeedsANewThreat) {
    EXPECT_EQ(chased_by("3k5/9/c8/9/9/9/9/9/9/1R2K4 w", "b0a0"), "a7");
    EXPECT_EQ(chased_by("3k5/9/c8/9/9/9/9/9/9/R3K4 w", "a0a1"), "");
}

TEST(Chase, CanFallOnAnyPieceButASoldierAtHome) {
    EXPECT_EQ(chased_by("3k5/9/9/p8/9/9/9/9/9/1R2K4 w", "b0a0"), "");
    EXPECT_EQ(chased_by("3k5/9/9/9/9/p8/9/9/9/1R2K4 w", "b0a0"), "a4");
    EXPECT_EQ(chased_by("3k1a3/9/9/9/9/9/9/9/9/4K3R w", "i0f0"), "f9");
}

TEST(Chase, IsNeverMadeByAGeneralOrASoldier) {
    EXPECT_EQ(chased_by("3k5/9/9/c8/9/P8/9/9/9/4K4 w", "a4a5"), "");
    EXPECT_EQ(chased_by("3k5/9/9/9/9/9/9/4c4/9/4K4 w", "e0e1"), "");
}

TEST(Chase, CanBeDiscovered) {
    // A line is opened, a horse's leg freed, a screen added, and a second screen taken away.
    EXPECT_EQ(chased_by("3k5/9/9/c8/P8/9/9/9/9/R3K4 w", "a5b5"), "a6");
    EXPECT_EQ(chased_by("3k5/9/9/9/9/9/9/1c7/C8/N3K4 w", "a1i1"), "b2");
    EXPECT_EQ(chased_by("3k5/9/n8/9/9/9/9/2N6/9/C3K4 w", "c2a3"), "a7");
    EXPECT_EQ(chased_by("3k5/9/n8/9/P8/9/P8/9/9/C3K4 w", "a5b5"), "a7");
}

TEST(Chase, SparesAProtectedPieceUnlessItOutranksTheAttacker) {
    EXPECT_EQ(chased_by("3k5/9/9/9/c7r/9/9/9/9/1R2K4 w", "b0a0"), "");
    EXPECT_EQ(chased_by("5k3/9/9/9/3c4r/9/9/9/1N7/4K4 w", "b1c3"), "");
    EXPECT_EQ(chased_by("5k3/9/9/9/3r4r/9/9/9/1N7/4K4 w", "b1c3"), "d5");
    EXPECT_EQ(chased_by("3k5/9/9/9/6p2/6n2/9/9/9/2B1K4 w", "c0e2"), "g4");
}

TEST(Chase, SeesThroughFalseProtection) {
    // The defender is pinned.
    EXPECT_EQ(chased_by("3k5/9/9/9/1c1r5/9/9/9/3R5/R3K4 w", "a0b0"), "b5");
    // The general would face the other general, or, one file over, would not.
    EXPECT_EQ(chased_by("3k5/3c5/9/9/9/9/9/9/9/R2K5 w", "a0a8"), "d8");
    EXPECT_EQ(chased_by("3k5/3c5/9/9/9/9/9/9/9/R3K4 w", "a0a8"), "");
    // Each cannon's only screen is the chariot that would capture the other.
    EXPECT_EQ(chased_by("3k5/9/9/9/c7c/9/9/9/4R4/4K4 w", "e1e5"), "a5i5");
}

TEST(Chase, CanBeMadeByTakingProtectionAway) {
    EXPECT_EQ(chased_by("3k5/9/9/9/c7r/4P4/9/9/9/R3K4 w", "e4e5"), "a5");
    EXPECT_EQ(chased_by("3k5/9/9/9/c2r5/9/9/9/8R/R3K4 w", "i1d1"), "a5");
}

TEST(Chase, IsNotAnOfferToTrade) {
    EXPECT_EQ(chased_by("3k5/9/9/9/r8/9/9/9/9/1R2K4 w", "b0a0"), "");
    EXPECT_EQ(chased_by("5k3/9/9/9/3n5/9/9/9/1N7/4K4 w", "b1c3"), "");
    // It is no offer if the other piece is pinned, or its leg blocked.
    EXPECT_EQ(chased_by("3k5/9/9/9/3r5/9/9/9/3R5/R3K4 w", "a0a5"), "d5");
    EXPECT_EQ(chased_by("5k3/9/9/9/3n5/3p5/9/9/1N7/4K4 w", "b1c3"), "d5");
}

TEST(Chase, NeedsACaptureThatCouldBePlayed) {
    EXPECT_EQ(chased_by("3k5/4r4/9/9/c8/9/9/4R4/9/4K4 w", "e2e5"), "");
}

TEST(Chase, CanComeWithACheck) {
    EXPECT_EQ(chased_by("3k5/9/9/c8/3N5/9/9/9/9/4K4 w", "d5c7"), "a6");
}

/// The plies of `moves`, if they are legal and lead from `start` back to it.
std::optional<std::vector<Ply>> lap_of(const Position& start, std::span<const Move> moves) {
    Position position = start;
    History history{start, 0};
    for (const Move move : moves) {
        if (!is_legal(position, move)) {
            return std::nullopt;
        }
        const Change change = position.make(move);
        history.push(position, change);
    }
    const std::span<const Ply> lap = history.last(moves.size());
    return position == start ? std::optional{std::vector<Ply>{lap.begin(), lap.end()}}
                             : std::nullopt;
}

using Conducts = std::array<Conduct, 2>;

/// Red's and Black's conduct, which must also be what repetition_loser() goes by.
Conducts conducts_in(const Position& position, std::span<const Ply> lap) {
    const Conduct red = repetition_evidence(position, lap, Colour::Red).conduct;
    const Conduct black = repetition_evidence(position, lap, Colour::Black).conduct;
    EXPECT_EQ(
        repetition_loser(position, lap),
        red == black ? std::nullopt : std::optional{red > black ? Colour::Red : Colour::Black})
        << testing::PrintToString(position);
    return {red, black};
}

Conducts conducts_in(std::string_view fen, std::string_view text) {
    std::vector<Move> moves;
    for (const std::string_view word : split_words(text)) {
        moves.push_back(move_of(word));
    }
    return conducts_in(position_of(fen), lap_of(position_of(fen), moves).value());
}

constexpr Conducts kHarmless{Conduct::Allowed, Conduct::Allowed};
constexpr Conducts kRedChases{Conduct::Chase, Conduct::Allowed};

TEST(Repetition, BlamesTheChaseOfOnePiece) {
    EXPECT_EQ(conducts_in("3k5/9/9/9/1c7/9/9/9/9/R3K4 w", "a0b0 b5a5 b0a0 a5b5"), kRedChases);
    // A cannon after a protected chariot.
    EXPECT_EQ(conducts_in("3k5/9/2r5r/9/9/9/P1P6/9/9/C3K4 w", "a0c0 c7a7 c0a0 a7c7"), kRedChases);
    // A chariot that attacks two cannons at a time, and always the one that flees.
    EXPECT_EQ(conducts_in("3k5/9/9/4R4/c7c/9/9/9/9/4K4 w", "e6e5 a5a6 e5e6 a6a5"), kRedChases);
}

TEST(Repetition, AllowsAnyBreakInTheChase) {
    // The victim is protected on one of its two points.
    EXPECT_EQ(conducts_in("3k5/9/2n6/9/1c7/9/9/9/9/R3K4 w", "a0b0 b5a5 b0a0 a5b5"), kHarmless);
    // Two cannons by turns.
    EXPECT_EQ(conducts_in("3k5/9/c8/9/1c7/9/9/9/9/R3K4 w", "a0b0 d9d8 b0a0 d8d9"), kHarmless);
    // A check and a chase by turns.
    EXPECT_EQ(conducts_in("3k5/9/9/9/c8/9/9/9/9/R4K3 w", "a0d0 d9e9 d0a0 e9d9"), kHarmless);
    // A quiet move in a longer lap.
    EXPECT_EQ(
        conducts_in("3k5/9/9/9/1c7/9/9/9/9/R3K4 w", "a0b0 b5c5 b0b1 c5c6 b1a1 c6b6 a1a0 b6b5"),
        kHarmless);
}

TEST(Repetition, WeighsOneOffenceAgainstAnother) {
    EXPECT_EQ(conducts_in("4kr3/5C3/9/9/9/5r3/9/9/9/3K1C3 w", "f8a8 f4a4 a8f8 a4f4"),
              (Conducts{Conduct::Chase, Conduct::Chase}));
    EXPECT_EQ(conducts_in("4k4/2Nr5/9/4r4/9/9/9/9/4A4/3C1K3 w", "e1d2 e6d6 d2e1 d6e6"),
              (Conducts{Conduct::PinnedChariotChase, Conduct::Chase}));
    EXPECT_EQ(conducts_in("9/6c2/5k3/9/4N4/2B6/4n4/9/4K4/4p4 b", "f7e7 e5c6 e7f7 c6e5"),
              (Conducts{Conduct::Check, Conduct::Chase}));
}

TEST(Repetition, CountsChecksByASoldier) {
    EXPECT_EQ(conducts_in("9/3k5/9/9/9/9/5p3/5K3/9/9 w", "f2e2 f3e3 e2f2 e3f3"),
              (Conducts{Conduct::Allowed, Conduct::Check}));
}

// Other programs disagree about these. docs/rules.md gives the choice made here.
TEST(Repetition, CallsTheDisputedCyclesChases) {
    EXPECT_EQ(conducts_in("4k4/4a4/4bn3/9/5R3/5C3/9/9/9/4K4 w", "f4e4 e9f9 e4f4 f9e9"), kRedChases);
    EXPECT_EQ(conducts_in("1RC1k4/9/4n4/9/9/9/9/4B4/9/4K4 w", "b9b7 e7f9 b7b9 f9e7"), kRedChases);
    EXPECT_EQ(conducts_in("4k4/9/4n4/9/3c5/9/4N4/9/9/3K5 w", "d0e0 e7c8 e0d0 c8e7"), kRedChases);
}

TEST(Repetition, IsRuledAlikeFromAnyPlyAndForEitherColour) {
    int offences = 0;
    for (const Position& start : random_positions(4, 150)) {
        const Position flipped{start.setup().flipped()};
        for (const Move ours : legal_quiets(start)) {
            Position next = start;
            next.make(ours);
            const MoveList replies = legal_quiets(next);
            if (replies.empty()) {
                continue;
            }
            const Move theirs = replies[ours.code() % replies.size()];
            const Move ours_back{ours.to(), ours.from()};
            const Move theirs_back{theirs.to(), theirs.from()};
            const auto lap = lap_of(start, std::array{ours, theirs, ours_back, theirs_back});
            if (!lap) {
                continue;
            }
            const Conducts conducts = conducts_in(start, *lap);
            offences += conducts != kHarmless ? 1 : 0;
            const std::array later{theirs, ours_back, theirs_back, ours};
            EXPECT_EQ(conducts_in(next, lap_of(next, later).value()), conducts);
            const std::array swapped{ours.flipped(), theirs.flipped(), ours_back.flipped(),
                                     theirs_back.flipped()};
            EXPECT_EQ(conducts_in(flipped, lap_of(flipped, swapped).value()),
                      (Conducts{conducts[1], conducts[0]}));
        }
    }
    EXPECT_GT(offences, 5);
}

}  // namespace
}  // namespace chuhe::test
