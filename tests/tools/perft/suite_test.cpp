#include <gtest/gtest.h>

#include "bitboard/fen.h"
#include "tests/support/refusal.h"
#include "tests/support/scratch_folder.h"
#include "tools/perft/suite_check.h"
#include "tools/perft/suite_file.h"

namespace chuhe::deep_perft {
namespace {

class PerftSuite : public testing::Test {
protected:
    SuiteResult check(const std::string& text, int depth = 2) {
        scratch.write("suite.epd", text);
        Counter counter{{}};
        SuiteCheck suite{depth, false, counter, {}, [this](const SuiteCount& count) {
                             origins.push_back(count.subject->origin);
                         }};
        suite.run(scratch / "suite.epd");
        return suite.result();
    }

    test::ScratchFolder scratch;
    std::vector<std::string> origins;
    std::string start{kStartFen};
};

TEST_F(PerftSuite, ChecksEachCountUpToTheDepth) {
    const SuiteResult result = check("\xEF\xBB\xBFMy suite\r\n\r\n" + start +
                                     " ;D1 44 ;d2 1921 ;D3 79666\r\n" + start + "\r\n");
    EXPECT_EQ(result.checked, 2U);
    EXPECT_EQ(result.wrong, 1U);
    EXPECT_EQ(result.unchecked, 1U);
    EXPECT_EQ(result.nodes, 44U + 1920 + 1920);
    EXPECT_TRUE(origins.at(1).ends_with("suite.epd:3"));
}

TEST_F(PerftSuite, NamesTheLineOfABadCountBeforeItCountsAnything) {
    for (const char* const counts :
         {";D1 many", ";D1 -4", ";D2 1,920", ";D1 44 ;D1 45", ";D1", ";D9 18446744073709551616",
          ";perft 2 1", ";perft(2)=1920", ";D 2 1920", ";D2=1920", " 44 1920", ";44;1920", ",44",
          ";D1 44 D2 1920", ";D1 44 ;深度2 1920", ";id \"a\" D2 1", ";id \"open ;D2 1",
          ";bm h2e2 D2 1", ";D1 44 ;3k5/9/9/9/9/9/9/9/4R4/4K4 w"}) {
        EXPECT_THAT([&] { check(start + ";D1 44\n" + start + counts); },
                    test::refuses_with("suite.epd:2"))
            << counts;
    }
    EXPECT_TRUE(origins.empty());
}

TEST_F(PerftSuite, RefusesACountAwayFromItsPosition) {
    for (const std::string& text :
         {start + " ;D1 44\n;D2 1\n", "\nperft 2 1\n" + start, "\nD2 1 ; " + start + " ;D1 44\n"}) {
        EXPECT_THAT([&] { check(text); }, test::refuses_with("suite.epd: line 2")) << text;
    }
}

TEST_F(PerftSuite, PassesOverKnownDecoration) {
    const SuiteResult result = check("Perft to depth 5, 2024-01-02\n; " + start + " ;D1 1\n12. " +
                                     start + " ;id \"Position 3\" ;dm 2 ;第1局 ;D1 44 # D2 1\n");
    EXPECT_EQ(result.checked, 1U);
    EXPECT_EQ(result.wrong, 0U);
}

TEST_F(PerftSuite, CountsThatAreAllTooDeepAreAnError) {
    EXPECT_THAT([&] { check(start + " ;D3 79666\n" + start); },
                test::refuses_with("no count at depth 2 or less"));
}

}  // namespace
}  // namespace chuhe::deep_perft
