#include "eval/policy.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "bitboard/attacks.h"
#include "bitboard/movegen.h"
#include "eval/built_in_network.h"
#include "support/random.h"
#include "tests/support/positions.h"
#include "tests/support/refusal.h"

namespace chuhe::test {
namespace {

MoveTraits::Traits traits_of(const Position& position, Move move) {
    const MoveTraits traits{position, AttackMap{position}};
    return traits.of(traits.origin(position.at(move.from()).type(), move.from()), move.to());
}

int built_in_logit(const Position& position, Move move) {
    PolicyReader reader{built_in_policy()};
    reader.read(position);
    const MoveTraits traits{position, AttackMap{position}};
    return reader.logits_of(traits, position.at(move.from()), move.from())(move.to());
}

TEST(MoveTraits, TellApartMovesThatDifferInOneTactic) {
    constexpr std::size_t kSafety = 0;
    constexpr std::size_t kAims = 1;
    constexpr std::size_t kLines = 2;
    const auto expect_only = [&](std::size_t kind, std::string_view fen, const char* plain,
                                 const char* tactical) {
        const MoveTraits::Traits usual = traits_of(position_of(fen), move_of(plain));
        const MoveTraits::Traits other = traits_of(position_of(fen), move_of(tactical));
        for (const std::size_t each : {kSafety, kAims, kLines}) {
            EXPECT_EQ(usual[each] != other[each], each == kind) << fen << ' ' << each;
        }
    };
    // A point that another piece defends, a check, and an attack on a loose horse.
    expect_only(kSafety, "3k5/9/9/9/9/9/9/9/2N6/R3K4 w", "a0a3", "a0a2");
    expect_only(kAims, "3k5/9/9/9/9/9/9/9/9/R3K4 w", "a0a8", "a0a9");
    expect_only(kAims, "3k5/9/9/7n1/9/9/9/9/9/R3K4 w", "a0a5", "a0a6");
    // A screen for a cannon that faces the general, and a shield for a horse that hangs.
    expect_only(kLines, "3k5/9/9/9/9/1N7/9/9/3C5/4K4 w", "b4c6", "b4d5");
    expect_only(kLines, "3k5/9/9/9/9/9/5N1n1/9/6R2/4K4 w", "f3d2", "f3h2");
}

TEST(Policy, JudgesAMoveAlikeOnBothFlanksAndForBothSides) {
    for (const Position& position : random_positions(3, 30)) {
        const Position mirrored{position.setup().mirrored()};
        const Position flipped{position.setup().flipped()};
        for (const Move move : legal_quiets(position)) {
            const int logit = built_in_logit(position, move);
            ASSERT_EQ(built_in_logit(mirrored, {move.from().mirrored(), move.to().mirrored()}),
                      logit);
            ASSERT_EQ(built_in_logit(flipped, {move.from().flipped(), move.to().flipped()}), logit);
        }
    }
}

TEST(Policy, PutsAPieceEnPriseFarLessOftenThanChanceWould) {
    double by_chance = 0;
    int by_policy = 0;
    for (const Position& position : random_positions(6, 200)) {
        const MoveList moves = legal_quiets(position);
        if (moves.empty() || in_check(position)) {
            continue;
        }
        const auto is_gift = [&](Move move) {
            Position after = position;
            after.make(move);
            return attackers_of(after, move.to(), after.side_to_move()).any() &&
                   attackers_of(after, move.to(), position.side_to_move()).empty();
        };
        by_chance += static_cast<double>(std::ranges::count_if(moves, is_gift)) /
                     static_cast<double>(moves.size());
        const auto logit = [&](Move move) { return built_in_logit(position, move); };
        by_policy += is_gift(std::ranges::max(moves, {}, logit)) ? 1 : 0;
    }
    EXPECT_LT(by_policy, by_chance / 2);
}

TEST(PolicyReader, GivesThePlainSumWhateverItReadBefore) {
    Random random{1};
    const auto policy = std::make_unique<Policy>();
    const auto any_weight = [&random] { return static_cast<std::int8_t>(random.next()); };
    for (auto& row : policy->pairs) {
        std::ranges::generate(row, any_weight);
    }
    std::ranges::generate(policy->traits, any_weight);

    PolicyReader reader{*policy};
    for (const Position& position : random_positions(4, 60)) {
        reader.read(position);
        const MoveTraits traits{position, AttackMap{position}};
        for (const Move move : legal_quiets(position)) {
            const Piece mover = position.at(move.from());
            int sum = 0;
            for (const Square square : position.occupied()) {
                const auto& row =
                    policy->pairs[Policy::row_of(position.at(square), square, mover.colour())];
                sum += row[Policy::lane_of(mover, move.to())] -
                       row[Policy::lane_of(mover, move.from())];
            }
            for (const std::size_t trait : traits_of(position, move)) {
                sum += policy->traits.at(trait);
            }
            ASSERT_EQ(reader.logits_of(traits, mover, move.from())(move.to()), sum)
                << testing::PrintToString(position);
        }
    }
}

TEST(PolicyFile, IsRefusedIfItIsDamagedOrOfAnotherVersion) {
    const std::string bytes = encode_policy(built_in_policy());
    EXPECT_EQ(decode_policy(bytes)->pairs, built_in_policy().pairs);
    const auto changed_at = [&bytes](std::size_t place) {
        std::string changed = bytes;
        ++changed[place];
        return decode_policy(changed);
    };
    EXPECT_THAT([&] { return changed_at(8); }, refuses_with("version 1"));
    EXPECT_THAT([&] { return changed_at(5000); }, refuses_with("damaged"));
    EXPECT_THAT([&] { return decode_policy(bytes.substr(0, 5000)); }, refuses_with("damaged"));
}

}  // namespace
}  // namespace chuhe::test
