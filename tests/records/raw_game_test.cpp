// What XQF and DhtmlXQ share with CCBridge's formats, whose own tests have more cases.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "tests/records/ccbridge/files.h"

namespace chuhe::test {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;

std::string written_as(Format format, std::string_view pgn) {
    return GameWriter{{.format = format}}.write(read_games(pgn)[0]).bytes;
}

std::string with_part(std::string bytes, std::string_view from, std::string_view to) {
    return bytes.replace(bytes.find(from), from.size(), to);
}

TEST(RawGame, AnIllegalMoveDropsItsVariationWithAWarning) {
    constexpr std::string_view kWhole = "{a} h2e2 h9g7 {b} (h7e7 b0c2 i9i8) (g6g5 {c}) h0g2 1-0";
    const std::string sound = outline(read_games("{a} h2e2 h9g7 {b} (g6g5 {c}) h0g2 1-0")[0]);

    // In both, the chariot goes from i9 to e8.
    const Reading xqf = readings_of(with_part(written_as(Format::Xqf, kWhole), "qx", "qP"))[0];
    ASSERT_EQ(xqf.error, "");
    EXPECT_EQ(outline(*xqf.game), sound);
    EXPECT_THAT(xqf.warnings,
                ElementsAre("dropped the variation that starts with h7e7 at ply 2: illegal move "
                            "i9e8 at ply 4: the chariot on i9 cannot go to e8"));

    for (const char* const move : {"8041", "8099"}) {
        const Reading text = readings_of(
            with_part(written_as(Format::DhtmlXq, kWhole), "8081[", move + std::string{"["}))[0];
        ASSERT_EQ(text.error, "");
        EXPECT_EQ(outline(*text.game), sound);
        EXPECT_THAT(text.warnings,
                    ElementsAre(HasSubstr("starts with h7e7 at ply 2: line 5: illegal move")));
    }
}

TEST(RawGame, AVariationPastTheEndIsNotTheMainLine) {
    const Reading reading = readings_of(
        "[DhtmlXQ_movelist]7747[/DhtmlXQ_movelist][DhtmlXQ_move_0_2_1]4445[/DhtmlXQ_move_0_2_1]")
        [0];
    ASSERT_EQ(reading.error, "");
    EXPECT_EQ(reading.game->size(), 1U);
    EXPECT_THAT(reading.warnings, ElementsAre(HasSubstr("dropped the variation")));
}

TEST(RawGame, InADiagramTheSideInCheckIsToMove) {
    const std::string board = "3k5/9/9/9/3R5/9/9/9/9/4K4";
    const std::string pgn = "[FEN \"" + board + " b\"]\n*";
    constexpr std::size_t kXqfSideAt = 0x32;
    for (const std::string& file : {
             overwritten(written_as(Format::Xqf, pgn), kXqfSideAt, std::string(1, '\0')),
             with_part(written_as(Format::DhtmlXq, pgn), board + " b - - 0 1", ""),
             cbr_of({.board = board}),
             older_cbl_of({older_game_of({.board = board})}),
             cbf_of({.board = board}),
         }) {
        const Reading reading = readings_of(file)[0];
        ASSERT_EQ(reading.error, "");
        EXPECT_EQ(reading.game->start_fen(), board + " b - - 0 1");
        EXPECT_THAT(reading.warnings, ElementsAre(HasSubstr("Black is in check")));
    }
    // A move by Red says that Red is to move.
    EXPECT_THAT(readings_of(cbr_of({.moves = {{1, "49-48"}}, .board = board}))[0].error,
                HasSubstr("could capture the general"));
}

TEST(RawGame, APageWithNoPositionIsToldFromABadGame) {
    constexpr std::size_t kXqfPiecesAt = 0x10;
    const auto emptied = [](std::string_view pgn) {
        return readings_of(
            overwritten(written_as(Format::Xqf, pgn), kXqfPiecesAt, std::string(32, '\xFF')))[0];
    };
    EXPECT_TRUE(emptied("[Red \"a\"]\n{前言} *").is_page);
    EXPECT_FALSE(emptied("h2e2").is_page);
    EXPECT_THAT(emptied("h2e2").error, EndsWith("has no general"));

    const std::string page =
        "[DhtmlXQ][DhtmlXQ_binit]" + std::string(64, '9') + "[/DhtmlXQ_binit][/DhtmlXQ]\n";
    const std::vector<Reading> book = readings_of(page + written_as(Format::DhtmlXq, "h2e2"));
    ASSERT_EQ(book.size(), 1U);
    EXPECT_EQ(book[0].error, "");
    EXPECT_THAT(book[0].warnings, ElementsAre(HasSubstr("passed over a page without moves")));
}

TEST(RawGame, FewerMovesThanAreStatedAreRefused) {
    const auto error_with = [](const std::string& length) {
        return readings_of("[DhtmlXQ_length]" + length + "[/DhtmlXQ_length]" +
                           written_as(Format::DhtmlXq, "h2e2 h9g7"))[0]
            .error;
    };
    EXPECT_THAT(error_with("3"),
                "line 1: the field length gives 3 plies, but the main line has only 2");
    for (const char* const length : {"2", "0", ""}) {
        EXPECT_THAT(error_with(length), "") << length;
    }
}

}  // namespace
}  // namespace chuhe::test
