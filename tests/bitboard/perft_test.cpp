#include "bitboard/perft.h"

#include <gtest/gtest.h>

#include <string>

#include "tests/support/positions.h"
#include "tests/support/shared_data.h"

namespace chuhe::test {
namespace {

void expect_counts_of(std::string_view file, std::uint64_t largest) {
    const auto rows = shared_rows(file, ';');
    ASSERT_FALSE(rows.empty());
    for (const auto& row : rows) {
        for (std::size_t field = 1; field < row.size(); ++field) {
            const std::uint64_t nodes = std::stoull(row[field].substr(row[field].find(' ')));
            if (nodes <= largest) {
                EXPECT_EQ(perft(position_of(row[0]), std::stoi(row[field].substr(1))), nodes)
                    << row[0] << row[field];
            }
        }
    }
}

// Sanitized builds are some thirty times slower, and gain nothing from the deepest counts.
#ifdef NDEBUG
constexpr std::uint64_t kLargestCount = 200'000'000;
#else
constexpr std::uint64_t kLargestCount = 200'000;
#endif

TEST(Perft, CountsFromTheStart) {
    const Position start = Position::start();
    EXPECT_EQ(perft(start, 0), 1U);
    EXPECT_EQ(perft(start, 1), 44U);
    EXPECT_EQ(perft(start, 2), 1920U);
    EXPECT_EQ(perft(start, 3), 79666U);
    EXPECT_EQ(perft(start, 4), 3290240U);
}

TEST(Perft, CountsAMiddlegame) {
    EXPECT_EQ(
        perft(position_of("r1ba1a3/4kn3/2n1b4/pNp1p1p1p/4c4/6P2/P1P2R2P/1CcC5/9/2BAKAB2 w"), 4),
        1339047U);
}

TEST(Perft, MatchesThePublishedCounts) {
    SKIP_WITHOUT_SHARED("perft-published.epd");
    expect_counts_of("perft-published.epd", kLargestCount);
}

TEST(Perft, MatchesTheCrowdedCounts) {
    SKIP_WITHOUT_SHARED("perft-crowded.epd");
    expect_counts_of("perft-crowded.epd", kLargestCount);
}

TEST(Perft, IsTheSameMirroredAndFlipped) {
    for (const Position& position : random_positions(1, 200)) {
        const std::uint64_t nodes = perft(position, 3);
        EXPECT_EQ(perft(Position{position.setup().mirrored()}, 3), nodes);
        EXPECT_EQ(perft(Position{position.setup().flipped()}, 3), nodes);
    }
}

}  // namespace
}  // namespace chuhe::test
