#include <gtest/gtest.h>

#include "tests/support/system.h"
#include "tests/tools/cli/program.h"

namespace chuhe::test {
namespace {

TEST(BookShow, NeedsNoFile) {
    const auto first =
        document_of({"book", "show", "--moves", "炮二平五", "--notation", "chinese"})["moves"][0];
    EXPECT_EQ(first["move"], "马８进７");
    EXPECT_EQ(first["games"].get<int>(), first["red_wins"].get<int>() + first["draws"].get<int>() +
                                             first["black_wins"].get<int>());
    EXPECT_GT(first["red_wins"], first["black_wins"]);
    EXPECT_TRUE(holds_text(output_of({"book", "show"}), "###--"));
    EXPECT_TRUE(holds_text(output_of({"book", "show", "--moves", "e0e1 e9e8"}), "no move"));
    EXPECT_TRUE(refuses({"book", "show", CHUHE_PROGRAM}, "encrypted, or no book"));
}

class BookBuild : public testing::Test {
protected:
    void SetUp() override { folder_.write("games.pgn", kGames); }

    static constexpr std::string_view kGames =
        "[Result \"1-0\"]\n1. h2e2 h9g7 2. h0g2 1-0\n\n"
        "[Result \"0-1\"]\n1. b2e2 b9c7 (1... h7e7) 0-1\n\n"
        "[Result \"*\"]\n1. h2e2 h9g7 *\n\n";
    ScratchFolder folder_;
    const std::string book_ = folder_ / "book.obk";
    const Arguments build_{"book", "build", folder_ / "games.pgn", "-o", book_};
};

TEST_F(BookBuild, CountsMainLines) {
    EXPECT_EQ(document_of(build_ + Arguments{"--plies", "2"})["positions"], 2);
    EXPECT_EQ(document_of({"book", "show", book_, "--moves", "h2e2"})["moves"],
              R"([{"move": "h9g7", "games": 3, "red_wins": 1, "draws": 0, "black_wins": 1,
                   "score": 3}])"_json);
    EXPECT_EQ(document_of(build_ + Arguments{"--min-games", "2"})["moves"], 2);
    const auto review =
        document_of({"annotate", folder_ / "games.pgn", "--depth", "1", "--book", book_});
    EXPECT_EQ(review["games"][0]["moves"][1]["book"], true);
    EXPECT_EQ(review["games"][0]["moves"][2]["leaves_book"], true);
}

TEST_F(BookBuild, KeepsTheGoodGamesAndTheOlderBook) {
    folder_.write("games.pgn", "[Result \"1-0\"]\n1. a0a5 1-0\n\n" + std::string{kGames});
    EXPECT_EQ(document_of(build_, 2)["games"], 3);
    const std::string older = folder_.read("book.obk");
    EXPECT_TRUE(
        holds_text(run_chuhe(build_ + Arguments{"--plies", "1"}).errors, "book.partial.obk"));
    EXPECT_EQ(document_of({"book", "show", folder_ / "book.partial.obk"})["moves"].size(), 2U);
    EXPECT_TRUE(refuses(build_ + Arguments{"--min-games", "9"}, "no book was written"));
    EXPECT_FALSE(std::filesystem::exists(folder_ / "book.partial-2.obk"));
    EXPECT_EQ(folder_.read("book.obk"), older);
}

TEST_F(BookBuild, RefusesATargetThatCannotBeABook) {
    const Arguments from{"book", "build", folder_ / "games.pgn", "-o"};
    EXPECT_TRUE(refuses(from + Arguments{folder_ / "games.pgn"}, ".obk"));
    EXPECT_TRUE(refuses(from + Arguments{kNullDevice}, "not a stream"));
    EXPECT_EQ(folder_.read("games.pgn"), kGames);
}

}  // namespace
}  // namespace chuhe::test
