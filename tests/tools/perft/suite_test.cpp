#include <gtest/gtest.h>

#include "bitboard/fen.h"
#include "tests/support/refusal.h"
#include "tests/support/scratch_folder.h"
#include "tools/perft/suite_file.h"

namespace chuhe::deep_perft {
namespace {

using Counts = std::map<int, std::uint64_t>;

class PerftSuite : public testing::Test {
protected:
    std::vector<boards::PerftCase> read(const std::string& text) {
        scratch.write("suite.epd", text);
        return read_suite(scratch / "suite.epd");
    }

    test::ScratchFolder scratch;
    std::string start{kStartFen};
};

TEST_F(PerftSuite, ReadsEachCount) {
    const auto suite = read("\xEF\xBB\xBFMy suite\r\n\r\n" + start +
                            " ;D1 44 ;d2 1921 ;D3 79666\r\n" + start + "\r\n");
    ASSERT_EQ(suite.size(), 2U);
    EXPECT_EQ(suite[0].counts, (Counts{{1, 44}, {2, 1921}, {3, 79666}}));
    EXPECT_TRUE(suite[0].origin.ends_with("suite.epd:3"));
    EXPECT_TRUE(suite[1].counts.empty());
}

TEST_F(PerftSuite, NamesTheLineOfABadCount) {
    for (const char* const counts :
         {";D1 many", ";D1 -4", ";D2 1,920", ";D1 44 ;D1 45", ";D1", ";D9 18446744073709551616",
          ";perft 2 1", ";perft(2)=1920", ";D 2 1920", ";D2=1920", " 44 1920", ";44;1920", ",44",
          ";D1 44 D2 1920", ";D1 44 ;深度2 1920", ";id \"a\" D2 1", ";id \"open ;D2 1",
          ";bm h2e2 D2 1", ";D1 44 ;3k5/9/9/9/9/9/9/9/4R4/4K4 w"}) {
        EXPECT_THAT([&] { read(start + ";D1 44\n" + start + counts); },
                    test::refuses_with("suite.epd:2"))
            << counts;
    }
}

TEST_F(PerftSuite, RefusesACountAwayFromItsPosition) {
    for (const std::string& text :
         {start + " ;D1 44\n;D2 1\n", "\nperft 2 1\n" + start, "\nD2 1 ; " + start + " ;D1 44\n"}) {
        EXPECT_THAT([&] { read(text); }, test::refuses_with("suite.epd: line 2")) << text;
    }
}

TEST_F(PerftSuite, PassesOverKnownDecoration) {
    const auto suite = read("Perft to depth 5, 2024-01-02\n; " + start + " ;D1 1\n12. " + start +
                            " ;id \"Position 3\" ;dm 2 ;第1局 ;D1 44 # D2 1\n");
    ASSERT_EQ(suite.size(), 1U);
    EXPECT_EQ(suite[0].counts, (Counts{{1, 44}}));
    EXPECT_EQ(suite[0].name, "Position 3");
}

}  // namespace
}  // namespace chuhe::deep_perft
