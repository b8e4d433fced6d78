#include "bitboard/perft.h"

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "bitboard/movegen.h"
#include "bitboard/placement.h"
#include "support/random.h"
#include "tests/support/positions.h"
#include "tests/support/shared_data.h"

namespace chuhe::test {
namespace {

// Sanitized builds are some thirty times slower, and gain nothing from the deepest counts.
#ifdef NDEBUG
constexpr std::uint64_t kLargestCount = 200'000'000;
#else
constexpr std::uint64_t kLargestCount = 200'000;
#endif

/// By the plain generator, which shares no code with the lanes' last plies.
std::uint64_t plain_perft(Position& position, int depth) {
    if (depth == 1) {
        return static_cast<std::uint64_t>(count_legal_moves(position));
    }
    std::uint64_t nodes = 0;
    for (const Move move : legal_moves(position)) {
        const Change change = position.make(move);
        nodes += plain_perft(position, depth - 1);
        position.unmake(change);
    }
    return nodes;
}

void add_plain_stats(const Position& position, int depth, LeafStats& stats) {
    if (depth == 0) {
        ++stats.nodes;
        stats.checks += in_check(position) ? 1U : 0U;
        (in_check(position) ? stats.mates : stats.stalemates) +=
            legal_moves(position).empty() ? 1U : 0U;
        return;
    }
    for (const Move move : legal_moves(position)) {
        Position next = position;
        stats.captures += next.make(move).captured && depth == 1 ? 1U : 0U;
        add_plain_stats(next, depth - 1, stats);
    }
}

/// Shifts a full set of Red's pieces at random, and keeps each shift that costs it no move.
Position with_more_moves_than(int moves, std::uint64_t seed) {
    Random random{seed};
    Position best = position_of("3ak4/4a4/9/9/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w");
    while (count_legal_moves(best) <= moves) {
        Setup setup = best.setup();
        const Square from = kSquares[random.below(kSquareCount)];
        const Square to = kSquares[random.below(kSquareCount)];
        if (setup.board[to] || !can_stand_on(setup.board[from], to)) {
            continue;
        }
        std::swap(setup.board[from], setup.board[to]);
        try {
            if (const Position next{setup}; count_legal_moves(next) >= count_legal_moves(best)) {
                best = next;
            }
        } catch (const ImpossiblePosition&) {
            continue;
        }
    }
    return best;
}

constexpr bool kIsOptimised = kLargestCount > 1'000'000;

TEST(Perft, EqualsThePlainGeneratorsCount) {
    for (Position position : random_positions(36, kIsOptimised ? 150 : 6)) {
        for (const int depth : {2, 3, 4}) {
            EXPECT_EQ(perft(position, depth), plain_perft(position, depth))
                << testing::PrintToString(position) << " at " << depth;
        }
    }
}

// The longest lists are the ones that could overrun a buffer, at any of the four plies.
TEST(Perft, CountsPositionsWithVeryManyMoves) {
    for (const int moves : {64, 100}) {
        Position position = with_more_moves_than(moves, 7);
        for (int depth = 3; depth <= (kIsOptimised ? 5 : 4); ++depth) {
            EXPECT_EQ(perft(position, depth), plain_perft(position, depth))
                << testing::PrintToString(position) << " at " << depth;
        }
    }
}

TEST(Perft, SortsTheLeavesAsThePlainGeneratorDoes) {
    std::vector<Position> positions = random_positions(37, kIsOptimised ? 30 : 2);
    positions.push_back(position_of("3k5/9/R8/9/9/9/9/9/9/4K4 w"));
    LeafStats all;
    for (const Position& position : positions) {
        for (int depth = 0; depth <= 3; ++depth) {
            LeafStats plain;
            add_plain_stats(position, depth, plain);
            EXPECT_EQ(perft_stats(position, depth), plain)
                << testing::PrintToString(position) << " at " << depth;
            all.mates += plain.mates;
            all.stalemates += plain.stalemates;
        }
    }
    EXPECT_GT(all.mates, 0U);
    EXPECT_GT(all.stalemates, 0U);
}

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
    struct Published {
        std::string_view fen;
        int first_depth;
        std::vector<std::uint64_t> counts;
    };
    // The first eleven are the Chess Programming Wiki's. The others are from the tests of
    // Fairy-Stockfish and Folium.
    const std::vector<Published> published{
        {"rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w",
         1,
         {44, 1920, 79666, 3290240, 133312995}},
        {"r1ba1a3/4kn3/2n1b4/pNp1p1p1p/4c4/6P2/P1P2R2P/1CcC5/9/2BAKAB2 w",
         1,
         {38, 1128, 43929, 1339047, 53112976}},
        {"1cbak4/9/n2a5/2p1p3p/5cp2/2n2N3/6PCP/3AB4/2C6/3A1K1N1 w",
         1,
         {7, 281, 8620, 326201, 10369923}},
        {"5a3/3k5/3aR4/9/5r3/5n3/9/3A1A3/5K3/2BC2B2 w",
         1,
         {25, 424, 9850, 202884, 4739553, 100055401}},
        {"CRN1k1b2/3ca4/4ba3/9/2nr5/9/9/4B4/4A4/4KA3 w", 1, {28, 516, 14808, 395483, 11842230}},
        {"R1N1k1b2/9/3aba3/9/2nr5/2B6/9/4B4/4A4/4KA3 w",
         1,
         {21, 364, 7626, 162837, 3500505, 81195154}},
        {"C1nNk4/9/9/9/9/9/n1pp5/B3C4/9/3A1K3 w", 1, {28, 222, 6241, 64971, 1914306, 23496493}},
        {"4ka3/4a4/9/9/4N4/p8/9/4C3c/7n1/2BK5 w", 1, {23, 345, 8124, 149272, 3513104, 71287903}},
        {"2b1ka3/9/b3N4/4n4/9/9/9/4C4/2p6/2BK5 w", 1, {21, 195, 3883, 48060, 933096, 12250386}},
        {"1C2ka3/9/C1Nab1n2/p3p3p/6p2/9/P3P3P/3AB4/3p2c2/c1BAK4 w",
         1,
         {30, 830, 22787, 649866, 17920736}},
        {"CnN1k1b2/c3a4/4ba3/9/2nr5/9/9/4C4/4A4/4KA3 w", 1, {19, 583, 11714, 376467, 8148177}},
        {"1rbaka2R/5r3/6n2/2p1p1p2/4P1bP1/PpC3Bc1/1nPR2P2/2N2AN2/1c2K1p2/2BAC4 w", 4, {4485547}},
        {"4kcP1N/8n/3rb4/9/9/9/9/3p1A3/4K4/5CB2 w", 4, {92741}},
        {"r2akab1r/3n5/4b3n/p1p1pRp1p/9/2P3P2/P3P3c/N2C3C1/4A4/1RBAK1B2 w",
         1,
         {58, 1651, 90744, 2605437, 140822416}},
    };
    for (const Published& row : published) {
        for (int depth = row.first_depth; const std::uint64_t nodes : row.counts) {
            if (nodes <= kLargestCount) {
                EXPECT_EQ(perft(position_of(row.fen), depth), nodes) << row.fen << " at " << depth;
            }
            ++depth;
        }
    }
}

TEST(Perft, MatchesTheCrowdedCounts) {
    SKIP_WITHOUT_SHARED("perft-crowded.epd");
    const auto rows = shared_rows("perft-crowded.epd", ';');
    ASSERT_FALSE(rows.empty());
    for (const auto& row : rows) {
        for (std::size_t field = 1; field < row.size(); ++field) {
            const std::uint64_t nodes = std::stoull(row[field].substr(row[field].find(' ')));
            if (nodes <= kLargestCount) {
                EXPECT_EQ(perft(position_of(row[0]), std::stoi(row[field].substr(1))), nodes)
                    << row[0] << row[field];
            }
        }
    }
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
