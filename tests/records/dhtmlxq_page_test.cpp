#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "tests/records/trees.h"

namespace chuhe::test {
namespace {

std::string page_block(const std::string& moves = "") {
    return "<div>[DhtmlXQ]<br>\n[DhtmlXQ_title]T[/DhtmlXQ_title]<br>\n[DhtmlXQ_movelist]" + moves +
           "[/DhtmlXQ_movelist]<br>\n[/DhtmlXQ]</div>\n";
}

std::string page_script(const std::string& value) {
    return "<script>\nvar DhtmlXQ_movelist = " + value + ";\n</script>\n";
}

/// `pgn` has the games that are expected.
void expect_page(const std::string& page, std::string_view pgn) {
    SCOPED_TRACE(page);
    const std::vector<Reading> readings = readings_of(page);
    const std::vector<GameTree> games = read_games(pgn);
    ASSERT_EQ(readings.size(), games.size());
    for (std::size_t index = 0; index < games.size(); ++index) {
        ASSERT_EQ(readings[index].error, "");
        EXPECT_THAT(readings[index].warnings, testing::IsEmpty());
        EXPECT_EQ(readings[index].game->tag("Title"), "T");
        EXPECT_EQ(outline(*readings[index].game), outline(games[index]));
    }
}

TEST(DhtmlXqPage, MayKeepItsMovesInAScriptAboveOrBelow) {
    constexpr std::string_view kTree = "h2e2 h9g7 (h7e7) *";
    for (const auto& [value, pgn] : {
             std::pair{"'[0_1_0]77477062[/0_1_0][0_2_1]7242[/0_2_1]'", kTree},
             {R"("[0_2_1]7242[\/0_2_1]\r\n<br>" +
                 '[0_1_0]77477062[\/0_1_0]')",
              kTree},
             {"'[DhtmlXQ_movelist]77477062[/DhtmlXQ_movelist]"
              "[DhtmlXQ_move_0_2_1]7242[/DhtmlXQ_move_0_2_1]'",
              kTree},
             {"''+'[DhtmlXQ_move'+'list]77477062[/DhtmlXQ_move'+'list]'", "h2e2 h9g7"},
             {"'77477062'", "h2e2 h9g7"},
         }) {
        expect_page("<html>" + page_block() + page_script(value), pgn);
        expect_page("<html>" + page_script(value) + page_block(), pgn);
        expect_page("<html>" + page_block("77477062") + page_script(value), pgn);
    }
    expect_page(page_block("[0_1_0]77477062[/0_1_0][0_2_1]7242[/0_2_1]"), kTree);
    expect_page(page_block() + "[DhtmlXQ_movelist]7747[/DhtmlXQ_movelist]", "h2e2");
    expect_page(page_block("7747") + page_script("text.match(/a/)") + page_script("''"), "h2e2");
}

TEST(DhtmlXqPage, EachScriptGoesToItsOwnBlock) {
    const std::string first = page_script("'[0_1_0]7747[/0_1_0]'");
    const std::string second = page_script("'[0_1_0]2625[/0_1_0]'");
    expect_page(first + page_block() + second + page_block(), "h2e2 * c3c4 *");
    expect_page(page_block() + first + page_block() + second, "h2e2 * c3c4 *");
    expect_page("<html>" + page_block() + "<HTML>" + second + page_block(),
                "[Red \"a\"]\n*\n[Red \"b\"]\nc3c4 *");
}

TEST(DhtmlXqPage, MovesThatCannotBeUsedAreReported) {
    const auto reading_with = [](const std::string& value) {
        return readings_of(page_block() + page_script(value)).at(0);
    };
    using testing::HasSubstr;
    EXPECT_THAT(reading_with("'[0_1_0]7747").error, HasSubstr("line 6: the moves in the script"));
    EXPECT_THAT(reading_with("'[0_1_0]7747[/0_1_0]7062'").error, HasSubstr("not '7062'"));
    EXPECT_THAT(reading_with("'h2e2'").error, HasSubstr("must be digits"));
    EXPECT_THAT(reading_with("'[0_1]7747[/0_1]'").error, HasSubstr("'move_0_1'"));
    EXPECT_THAT(readings_of(page_script("'2625'") + page_block("7747")).at(0).error,
                HasSubstr("movelist is given twice"));
    EXPECT_THAT(readings_of("[DhtmlXQ][DhtmlXQ_movelist]7747[/DhtmlXQ_movelist]").at(0).error,
                HasSubstr("cut short"));
}

TEST(DhtmlXqPage, ACommentIsNoScript) {
    const GameTree game = read_games("h2e2 {DhtmlXQ_movelist = '2625'}")[0];
    EXPECT_EQ(outline(read_games(GameWriter{{.format = Format::DhtmlXq}}.write(game).bytes)[0]),
              outline(game));
}

}  // namespace
}  // namespace chuhe::test
