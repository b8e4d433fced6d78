#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

#include "records/writer.h"
#include "tests/records/trees.h"

namespace chuhe {
namespace {

using test::read_games;
using testing::HasSubstr;
using Texts = std::vector<std::string>;

constexpr std::string_view kSample =
    "[Event \"許銀川四勝\"]\n[Result \"1-0\"]\n\n1. 炮二平五 {功夫} 馬８進７\n2. 兵七進一 1-0\n";

std::string game_of(std::string_view name, Encoding encoding) {
    return Codec{encoding}.encode("[Red \"" + std::string{name} + "\"]\nh2e2");
}

TEST(Encodings, AreToldByAMarkOrByOneChineseMove) {
    const std::string expected = to_pgn(read_games(kSample)[0]);
    for (const Encoding encoding :
         {Encoding::Utf16Le, Encoding::Utf16Be, Encoding::Gb18030, Encoding::Big5}) {
        const std::string mark{byte_order_mark(encoding)};
        EXPECT_EQ(to_pgn(read_games(mark + Codec{encoding}.encode(kSample))[0]), expected);
        EXPECT_EQ(read_games(mark + Codec{encoding}.encode("炮二平五"))[0].size(), 1U);
    }
}

TEST(Encodings, AreToldFromEnoughChinese) {
    for (const auto& [text, encoding] : {std::pair{"全国象棋个人赛第一轮", Encoding::Gb18030},
                                         {"全國象棋個人賽第一輪", Encoding::Big5}}) {
        EXPECT_EQ(read_games(game_of(text, encoding))[0].tag("Red"), text);
    }
}

TEST(Encodings, ThatCannotBeToldAreRefusedUntilTheyAreNamed) {
    for (const auto& [name, encoding] : {std::pair{"许银川", Encoding::Gb18030},
                                         {"洪智", Encoding::Big5},
                                         {"Müller", Encoding::Windows1252}}) {
        const std::string bytes = game_of(name, encoding);
        const std::vector<Reading> refused = test::readings_of(bytes);
        ASSERT_EQ(refused.size(), 1U);
        EXPECT_TRUE(refused[0].needs_encoding);
        EXPECT_THAT(refused[0].error, HasSubstr(name + ("' in " + std::string{name_of(encoding)})));
        EXPECT_THAT(refused[0].error, HasSubstr("--input-encoding"));
        EXPECT_EQ(read_games(bytes, {.encoding = {.forced = encoding}})[0].tag("Red"), name);
        EXPECT_EQ(read_games(bytes, {.encoding = kMovesOnly})[0].size(), 1U);
    }
    const std::string unmarked = Codec{Encoding::Utf16Be}.encode("1. h2e2 h9g7");
    EXPECT_TRUE(test::readings_of(unmarked)[0].needs_encoding);
    EXPECT_EQ(read_games(unmarked, {.encoding = {.forced = Encoding::Utf16Be}})[0].size(), 2U);
}

TEST(Encodings, Big5HasHongKongsCharactersAndItsOwnSigns) {
    EXPECT_EQ(read_games("[Red \"\xAB\xCE\x90\x68\xAC\xD7\"]\nh2e2")[0].tag("Red"), "屋邨盃");
    EXPECT_EQ(read_games("[Red \"\xC6\xA1\xA1\xE3\xA1\xFE\"]\nh2e2",
                         {.encoding = {.forced = Encoding::Big5}})[0]
                  .tag("Red"),
              "①～／");
}

TEST(Encodings, AreKnownForWhatTheFirstReleaseWroteWithoutALabel) {
    for (const auto& [name, encoding] : {std::pair{"许银川", Encoding::Gb18030},
                                         {"Иванов", Encoding::Gb18030},
                                         {"李來群", Encoding::Big5},
                                         {"José", Encoding::Windows1252}}) {
        const GameTree game = read_games(game_of(name, Encoding::Utf8))[0];
        const std::string bytes = Codec{encoding}.encode(to_pgn(game));
        EXPECT_EQ(read_games(bytes + bytes)[1].tag("Red"), name);
    }
    std::string xqf = GameWriter{{.format = Format::Xqf, .encoding = Encoding::Big5}}
                          .write(read_games(game_of("李來群", Encoding::Utf8))[0])
                          .bytes;
    constexpr std::size_t kLabelAt = 0x3E0;
    EXPECT_EQ(read_games(xqf.replace(kLabelAt, 32, 32, '\0'))[0].tag("Red"), "李來群");
}

TEST(Encodings, APageMayStateItsOwn) {
    const std::string page =
        "<meta "
        "charset=\"big5\">[DhtmlXQ_red]洪智[/DhtmlXQ_red][DhtmlXQ_movelist]7747[/DhtmlXQ_movelist]";
    EXPECT_EQ(read_games(Codec{Encoding::Big5}.encode(page))[0].tag("Red"), "洪智");
    EXPECT_EQ(read_games(page)[0].tag("Red"), "洪智");
}

TEST(Encodings, MayNotChangeWithinAFile) {
    const std::string text =
        std::string{kSample} + std::string(200'000, '\n') + game_of("洪智", Encoding::Big5);
    EXPECT_THAT(test::lines_of(text).back(), HasSubstr("line 200006: it starts as UTF-8"));
}

TEST(Encodings, AreStillToldAfterALongPlainStart) {
    // Over several shifts, a character is cut by the end of a block.
    for (const std::size_t shift : {0U, 1U, 2U}) {
        std::string text = std::string(65'520 + shift, '\n');
        for (int game = 0; game < 600; ++game) {
            text += kSample;
        }
        for (const Encoding encoding : {Encoding::Utf8, Encoding::Big5}) {
            const std::vector<GameTree> games = read_games(Codec{encoding}.encode(text));
            ASSERT_EQ(games.size(), 600U);
            EXPECT_TRUE(std::ranges::all_of(
                games, [](const GameTree& game) { return game.tag("Event") == "許銀川四勝"; }));
        }
    }
}

TEST(Encodings, APreferenceSettlesOnlyADoubt) {
    const std::string bytes = "[Red \"\xB3\xA4\"]\nh2e2";
    EXPECT_EQ(read_games(bytes, {.encoding = {.preferred = Encoding::Gb18030}})[0].tag("Red"),
              "长");
    EXPECT_EQ(read_games(bytes, {.encoding = {.preferred = Encoding::Big5}})[0].tag("Red"), "酗");
    EXPECT_EQ(read_games(kSample, {.encoding = {.preferred = Encoding::Big5}})[0].size(), 3U);
    EXPECT_EQ(test::lines_of(Codec{Encoding::Big5}.encode(kSample),
                             {.encoding = {.preferred = Encoding::Gb18030}}),
              Texts{"h2e2 h9g7 c3c4"});
    const Reading forced = test::readings_of(bytes, {.encoding = {.forced = Encoding::Utf8}})[0];
    EXPECT_EQ(forced.warnings, Texts{"some bytes are not UTF-8, and were read as U+FFFD"});
}

}  // namespace
}  // namespace chuhe
