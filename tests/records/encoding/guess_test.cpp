#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

#include "records/pgn/writer.h"
#include "tests/records/trees.h"

namespace chuhe {
namespace {

using test::read_games;
using Texts = std::vector<std::string>;

constexpr std::string_view kSample =
    "[Event \"許銀川四勝\"]\n[Result \"1-0\"]\n\n1. 炮二平五 {功夫} 馬８進７\n2. 兵七進一 1-0\n";

TEST(Encodings, AreToldByWhichMovesAreLegal) {
    // In GBK, the second text is valid UTF-8 too.
    for (const std::string_view text : {"1. 炮二平五", "3k5/9/9/9/9/9/9/9/9/5K3 w\n1. 帅4平5\n"}) {
        for (const Encoding encoding : {Encoding::Gb18030, Encoding::Utf16Le, Encoding::Utf16Be}) {
            EXPECT_EQ(read_games(Codec{encoding}.encode(text))[0].size(), 1U) << name_of(encoding);
        }
    }
    EXPECT_EQ(read_games(Codec{Encoding::Big5}.encode("炮二平五"))[0].size(), 1U);
}

TEST(Encodings, AreToldFromTheContent) {
    const std::string expected = to_pgn(read_games(kSample)[0]);
    for (const Encoding encoding :
         {Encoding::Utf16Le, Encoding::Utf16Be, Encoding::Gb18030, Encoding::Big5}) {
        const std::string bytes = Codec{encoding}.encode(kSample);
        EXPECT_EQ(to_pgn(read_games(bytes)[0]), expected) << name_of(encoding);
        EXPECT_EQ(to_pgn(read_games(std::string{byte_order_mark(encoding)} + bytes)[0]), expected);
    }
}

TEST(Encodings, AreToldFromANameAlone) {
    for (const auto& [name, encoding] : {std::pair{"许银川", Encoding::Gb18030},
                                         {"柳大华", Encoding::Gb18030},
                                         {"呂欽", Encoding::Big5},
                                         {"陶漢明", Encoding::Big5},
                                         {"Jürgen Müller", Encoding::Windows1252}}) {
        const std::string bytes =
            Codec{encoding}.encode("[Red \"" + std::string{name} + "\"]\nh2e2");
        EXPECT_EQ(read_games(bytes)[0].tag("Red"), name);
    }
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

TEST(Encodings, AChoiceOverridesTheGuess) {
    const std::string bytes = "[Red \"\xB3\xA4\"]\nh2e2";
    EXPECT_EQ(read_games(bytes, {.encoding = {.preferred = Encoding::Gb18030}})[0].tag("Red"),
              "长");
    EXPECT_EQ(read_games(bytes, {.encoding = {.preferred = Encoding::Big5}})[0].tag("Red"), "酗");
    EXPECT_EQ(read_games(kSample, {.encoding = {.preferred = Encoding::Big5}})[0].size(), 3U);
    const Reading forced = test::readings_of(bytes, {.encoding = {.forced = Encoding::Utf8}})[0];
    EXPECT_EQ(forced.warnings, Texts{"some bytes are not UTF-8, and were read as U+FFFD"});
}

}  // namespace
}  // namespace chuhe
