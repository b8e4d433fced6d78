#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "tests/records/trees.h"
#include "tests/support/refusal.h"

namespace chuhe::test {
namespace {

TEST(FenFromLink, IsReadAloneAndInFiles) {
    const std::string board = "4k4/9/9/9/9/9/9/9/R8/3K5";
    const std::string escaped = "4k4%2F9%2F9%2F9%2F9%2F9%2F9%2f9%2FR8%2F3K5";
    for (const std::string& link :
         {board + "[] b - - 3 7", board + "[-] b - - 3 7", board + "%20b%20-%20-%203%207",
          board + "_b_-_-_3_7", board + "+b+-+-+3+7", board + "[]_b_-_-_3_7",
          escaped + "%5B%5D+b+-+-+3+7", "https://example.org/a/b?fen=" + board + "[]_b_-_-_3_7",
          "https://example.org/editor/" + board + "%20b%203%207",
          "http://example.org/?" + escaped + "_b_3_7"}) {
        SCOPED_TRACE(link);
        const std::string plain = board + " b - - 3 7";
        EXPECT_EQ(Game::from_fen(link).fen(), plain);
        for (const std::string& file : {link, "Endings\r\n" + link + "\r\n", link + "\ne9e8",
                                        "[FEN \"" + link + "\"]\ne9e8"}) {
            const std::vector<GameTree> games = read_games(file);
            ASSERT_EQ(games.size(), 1U) << file;
            EXPECT_EQ(games[0].start_fen(), plain) << file;
        }
    }
}

TEST(FenFromLink, IsRefusedIfAPartWouldBeLost) {
    const std::string board = "4k4/9/9/9/9/9/9/9/R8/3K5";
    for (const std::string& link : {board + "[Pp] b", board + "%2b%", board + "_x",
                                    "https://example.org/?fen=" + board + "_b&moves=e9e8",
                                    "https://example.org/?fen=" + board + "&side=b"}) {
        EXPECT_THAT([&link] { return parse_fen(link); }, refuses_with("bad FEN")) << link;
        EXPECT_THAT(readings_of(link).at(0).error, testing::HasSubstr("bad FEN")) << link;
    }
}

TEST(FenFromLink, OtherAddressesAreNoPositions) {
    const std::string address = "https://example.org/a/b/c/d/e/f/g/h/i/j/k";
    EXPECT_TRUE(readings_of(address).at(0).found_nothing);
    EXPECT_THAT([&address] { return parse_fen(address); }, refuses_with("bad FEN"));
}

}  // namespace
}  // namespace chuhe::test
