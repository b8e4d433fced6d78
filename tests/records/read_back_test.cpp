// Whatever is written is read back, with no word about its encoding.
#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

#include "support/random.h"
#include "support/utf8.h"
#include "tests/records/trees.h"

namespace chuhe::test {
namespace {

constexpr std::array kFormatsWithTags{Format::Pgn, Format::Xqf, Format::DhtmlXq};

GameTree game_of_player(std::string_view name) {
    GameTree game = read_games("h2e2")[0];
    game.set_tag("Event", name);
    game.set_result(Result::RedWins);
    game.notes(game.main_line()[0]).comment = "&#65; & " + std::string{name};
    return game;
}

bool is_labelled(std::string_view bytes) {
    return labelled_encoding(bytes).has_value();
}

TEST(ReadBack, NamesInEveryScriptFormatAndEncoding) {
    std::vector<std::string> names{"Иванов", "Ян",    "Пётр Ли 象棋", "Γιώργος", "Nguyễn",
                                   "José",   "Åke Ö", "さとう",       "김민수",  "谢业",
                                   "王",     "呂欽",  "许银川",       "😀"};
    Random random{17};
    for (int count = 0; count < 20; ++count) {
        std::string& name = names.emplace_back();
        for (std::size_t length = 1 + random.below(3); length > 0; --length) {
            append_utf8(name, static_cast<char32_t>(0x4E00 + random.below(0x5000)));
        }
    }
    for (const Format format : kFormatsWithTags) {
        for (const Encoding encoding :
             {Encoding::Utf8, Encoding::Gb18030, Encoding::Big5, Encoding::Windows1252}) {
            GameWriter writer{{.format = format, .encoding = encoding}};
            for (const std::string& name : names) {
                SCOPED_TRACE(name + " in " + std::string{name_of(encoding)} + " " +
                             std::string{name_of(format)});
                const GameTree game = game_of_player(name);
                const GameTree again = read_games(writer.write(game).bytes).at(0);
                EXPECT_TRUE(std::ranges::equal(again.tags(), game.tags()));
                EXPECT_EQ(outline(again), outline(game));
            }
        }
    }
}

TEST(ReadBack, UsualTextNeedsNoLabel) {
    for (const Format format : {Format::Pgn, Format::DhtmlXq}) {
        for (const char* const name : {"Ann", "全国象棋个人赛第一轮"}) {
            GameWriter writer{{.format = format, .encoding = Encoding::Gb18030}};
            GameTree game = game_of_player(name);
            game.notes(GameTree::kRoot).comment = "这是一个很好的对局";
            EXPECT_FALSE(is_labelled(writer.write(game).bytes)) << name;
        }
    }
}

TEST(ReadBack, ALabelYieldsToTheBytesOfAFileThatWasSavedAgain) {
    const std::string text = "[ChuheEncoding \"Big5 §\"]\n[Red \"許銀川\"]\n";
    EXPECT_EQ(read_games(text + "h2e2")[0].tag("Red"), "許銀川");
    EXPECT_EQ(read_games(Codec{Encoding::Gb18030}.encode(text + "炮二平五"))[0].tag("Red"),
              "許銀川");
}

}  // namespace
}  // namespace chuhe::test
