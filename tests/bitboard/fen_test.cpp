#include "bitboard/fen.h"

#include <gtest/gtest.h>

#include "tests/support/positions.h"
#include "tests/support/refusal.h"

namespace chuhe::test {
namespace {

TEST(Fen, RoundTrips) {
    int number = 1;
    for (const Position& position : random_positions(8, 500)) {
        const MoveCounters counters{.clock = number % 120, .move_number = ++number};
        const ParsedFen parsed = parse_fen(to_fen(position, counters));
        EXPECT_EQ(parsed.position, position);
        EXPECT_EQ(parsed.counters.clock, counters.clock);
        EXPECT_EQ(parsed.counters.move_number, counters.move_number);
    }
}

TEST(Fen, IsReadAsPeopleWriteIt) {
    for (const char* const fen : {
             "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR",
             "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR r",
             "rheakaehr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RHEAKAEHR w 0 1",
             "  rnbakabnr/9/1c5c1/p1p1p1p1p/ 9/9 /P1P1P1P1P/1C5C1/9/RNBAKABNR \t W  - -\r\n",
         }) {
        EXPECT_EQ(position_of(fen), Position::start()) << fen;
    }
}

TEST(Fen, IsRefusedWithTheCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "empty"},
        {"3k5/9/9/9/9/9/9/9/4K4 w", "10 ranks"},
        {"3k5/9/9/9/9/9/9/9/9/4K5 w", "more than 9"},
        {"3k5/9/9/9/9/9/9/9/8/4K4 w", "fewer than 9"},
        {"3k5/9/9/9/9/9/9/9/9/Q3K4 w", "neither a piece letter"},
        {"3k5/9/9/9/9/9/9/9/9/4K4 x", "side to move"},
        {"3k5/9/9/9/9/9/9/9/9/4K4 w - - -3 1", "move clock"},
        {"9/9/9/9/9/9/9/9/9/4K4 w", "Black has no general"},
        {"3k5/9/9/9/9/9/9/9/9/RRR1K4 w", "3 chariots"},
        {"3k5/9/9/9/9/9/9/9/9/B3K4 w", "elephant is on a0"},
        {"3k5/9/9/9/9/9/1P7/9/9/4K4 w", "soldier is on b3"},
        {"3k5/9/9/9/9/9/9/9/9/K8 w", "general is on a0"},
        {"4k4/9/9/9/9/9/9/9/9/4K4 w", "face each other"},
        {"R2k5/9/9/9/9/9/9/9/9/4K4 w", "could capture the general with the chariot on a9"},
    };
    for (const auto& [fen, cause] : cases) {
        EXPECT_THAT([&text = fen] { return parse_fen(text); }, refuses_with(cause)) << fen;
    }
}

}  // namespace
}  // namespace chuhe::test
