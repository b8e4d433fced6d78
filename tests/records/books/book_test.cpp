// What needs no SQLite: the keys, BOOK.DAT, the built-in book, and the choice of a move.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <map>

#include "records/books/keys.h"
#include "records/books/open.h"
#include "records/review/annotation.h"
#include "tests/records/books/books.h"
#include "tests/support/positions.h"
#include "tests/support/refusal.h"
#include "tests/support/scratch_folder.h"

namespace chuhe::test {
namespace {

TEST(BookKeys, AreThoseOfTheOtherPrograms) {
    const chuhe::Setup start = after("").setup();
    const chuhe::Setup opened = after("h2e2").setup();
    EXPECT_EQ(elephant_eye_key(start), 0x052656D5U);
    EXPECT_EQ(elephant_eye_key(opened), 0xEB505D7DU);
    EXPECT_EQ(elephant_eye_key(opened.mirrored()), 0x5396644FU);
    EXPECT_EQ(obk_key(start), 0x628D04D7C9C144AEU);
    EXPECT_EQ(obk_key(opened), 0xA1EAD1F6470E07EEU);

    const auto digits = [](const chuhe::Setup& setup) {
        std::string text;
        for (const char byte : xqb_key(setup).value_or("")) {
            text += fmt::format("{:02X}", static_cast<unsigned char>(byte));
        }
        return text;
    };
    EXPECT_EQ(digits(start), "CEB7CEF37AC801E079F7DF7DF00002EBAEBAEB02C004653A56939440");
    EXPECT_EQ(digits(opened), "CEB7CEF37AC801E3C1F7DF7DF00002EBAEBAEB02C004653A56939440");
    EXPECT_EQ(digits(opened.mirrored()), "");
}

TEST(BookKeys, NameMoves) {
    EXPECT_EQ(obk_code(move_of("h2e2")), 0xAAA7);
    EXPECT_EQ(move_from_obk(0x3A59), move_of("h9g7"));
    EXPECT_EQ(move_from_elephant_eye(0x5534), move_of("b9c7"));
    EXPECT_EQ(move_from_xqb(0x7774, Colour::Red), move_of("h2e2"));
    EXPECT_EQ(move_from_xqb(0x9776, Colour::Black), move_of("h9g7"));
    for (const int code : {0, 0xFFFF, 0x3A5C, 0xD3C3}) {
        EXPECT_EQ(move_from_obk(static_cast<std::uint16_t>(code)), Move{}) << code;
    }
}

TEST(ElephantEyeBook, ServesBothFlanksAndLeavesOutIllegalMoves) {
    const ScratchFolder folder;
    std::vector entries = kSmallDat;
    entries.push_back({0x5396644F, 0x7434, 9999});
    folder.write("any.name", dat_file(entries));
    const SharedBook book = open_book(folder / "any.name");
    EXPECT_EQ(listed(*book, ""), "h2e2 a0a1");
    EXPECT_EQ(listed(*book, "h2e2"), "h9g7");
    EXPECT_EQ(listed(*book, "b2e2"), "b9c7");
    EXPECT_EQ(listed(*book, "a0a1"), "");
    EXPECT_EQ(book->look_up(after("h2e2")).illegal, 1U);
    EXPECT_EQ(book->look_up(after("h2e2")).moves.at(0).score, 761);
}

TEST(OpenBook, NamesWhatIsWrong) {
    const ScratchFolder folder;
    const auto opening = [&folder](std::string_view bytes) {
        folder.write("book", bytes);
        return [&folder] { return open_book(folder / "book"); };
    };
    const std::string good = dat_file(std::vector<DatEntry>(6, kSmallDat[2]));
    EXPECT_THAT(opening(""), refuses_with("is empty"));
    EXPECT_THAT(opening("[Event \"A game, and no book\"]\n"),
                refuses_with("encrypted, or no book"));
    EXPECT_THAT(opening(good + "abc"), refuses_with("entry 7 is cut short"));
    EXPECT_THAT(opening(good + dat_file(kSmallDat)), refuses_with("entry 7 is out of order"));
    EXPECT_THAT(opening(good + std::string(8, '\xFF')), refuses_with("entry 7 holds no move"));
    EXPECT_THAT([&] { return open_book(folder / "absent"); }, refuses_with("No such file"));
    EXPECT_THAT([&] { return open_book(folder / ""); }, refuses_with("directory"));
}

TEST(BuiltInBook, KnowsTheMainLines) {
    const SharedBook book = built_in_book();
    EXPECT_TRUE(listed(*book, "").starts_with("h2e2 "));
    EXPECT_TRUE(listed(*book, "h2e2").starts_with("h9g7 "));
    EXPECT_TRUE(listed(*book, "b2e2").starts_with("b9c7 "));
    EXPECT_EQ(listed(*book, "h2e2 h9g7 h0g2 i9h9 c3c4"), listed(*book, "c3c4 h9g7 h2e2 i9h9 h0g2"));
    EXPECT_NE(listed(*book, "h2e2 h9g7 h0g2 i9h9 c3c4"), "");
}

TEST(BookChoice, FollowsGamesAndResults) {
    const std::vector<BookMove> moves{{move_of("a0a1"), {600, 0, 400}},
                                      {move_of("b0c2"), {400, 0, 600}},
                                      {move_of("c0e2"), {60, 0, 40}},
                                      {move_of("d0e1"), {900, 0, 0}, -1}};
    std::map<std::string, double> shares;
    for (std::uint64_t seed = 0; seed < 5000; ++seed) {
        shares[choose_book_move(moves, seed).value().text()] += 1.0 / 5000;
    }
    EXPECT_NEAR(shares["a0a1"], 36 / 55.6, 0.03);
    EXPECT_NEAR(shares["b0c2"], 16 / 55.6, 0.03);
    EXPECT_NEAR(shares["c0e2"], 3.6 / 55.6, 0.02);
    EXPECT_EQ(shares["d0e1"], 0);
    EXPECT_EQ(choose_book_move(std::span{moves}.last(1), 1), std::nullopt);
}

TEST(BookChoice, FollowsScoresThatAnOwnerHasEdited) {
    const auto share_of_first = [](std::int64_t first, std::int64_t second) {
        const std::vector<BookMove> moves{{move_of("h2e2"), {1, 0, 0}, first},
                                          {move_of("c3c4"), {400, 300, 300}, second}};
        double share = 0;
        for (std::uint64_t seed = 0; seed < 2000; ++seed) {
            share += choose_book_move(moves, seed) == moves[0].move ? 1.0 / 2000 : 0;
        }
        return share;
    };
    EXPECT_NEAR(share_of_first(1, 0), 1, 1e-6);
    EXPECT_NEAR(share_of_first(9900, 1100), 0.9, 0.03);
    EXPECT_EQ(share_of_first(0, 1100), 0);
    // Scores that are all alike, or are the half points, leave it to the games.
    EXPECT_LT(share_of_first(5, 5), 0.01);
    EXPECT_LT(share_of_first(2, 1100), 0.01);
}

TEST(BookReview, MarksTheFirstMoveOutOfTheBook) {
    Game game;
    game.play("b2e2 b9c7 e0e1 e9e8 e1e0 e8e9 b0c2");
    Engine engine;
    const Review review = review_game(engine, *built_in_book(), game, {.depth = 1});
    GameTree tree{game};
    annotate(tree, review);
    for (std::size_t ply = 0; ply < game.moves().size(); ++ply) {
        EXPECT_EQ(review.moves[ply].is_in_book, ply < 2 || ply == 6) << ply;
        EXPECT_EQ(bool{holds_text(tree.notes(tree.main_line()[ply]).comment, "leaves the book")},
                  ply == 2);
    }
}

TEST(BookReview, FindsNoFaultWithAWellPlayedMove) {
    // The cannon takes a horse, and is taken.
    struct OneMove final : Book {
        GameCounts counts;
        [[nodiscard]] std::vector<BookMove> stored_for(
            const chuhe::Setup& /*setup*/) const override {
            return {{move_of("h2h9"), counts}};
        }
    } book;
    Engine engine;
    const auto is_fault = [&](std::string_view move, GameCounts counts) {
        Game game;
        game.play(move);
        book.counts = counts;
        return review_game(engine, book, game, {.depth = 6}).moves.at(0).is_fault();
    };
    EXPECT_FALSE(is_fault("h2h9", {4, 2, 4}));
    EXPECT_FALSE(is_fault("b2b9", {4, 2, 4}));
    EXPECT_TRUE(is_fault("h2h9", {1, 0, 0}));
    EXPECT_TRUE(is_fault("h2h9", {1, 0, 20}));
}

}  // namespace
}  // namespace chuhe::test
