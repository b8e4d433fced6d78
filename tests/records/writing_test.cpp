#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "bitboard/movegen.h"
#include "records/writer.h"
#include "support/random.h"
#include "tests/records/trees.h"
#include "tests/support/positions.h"
#include "tests/support/shared_data.h"

namespace chuhe {
namespace {

using test::read_games;

constexpr std::array<WriteOptions, 6> kEveryOutput{{{.notation = Notation::Iccs},
                                                    {.notation = Notation::Wxf},
                                                    {.notation = Notation::Chinese},
                                                    {.notation = Notation::Traditional},
                                                    {.format = Format::Xqf},
                                                    {.format = Format::DhtmlXq}}};

GameTree written_and_read(const GameTree& game, const WriteOptions& options) {
    GameWriter writer{options};
    const std::vector<GameTree> games =
        read_games(std::string{writer.preamble()} + writer.write(game).bytes);
    EXPECT_EQ(games.size(), 1U);
    return games[0];
}

/// Made of all that means something in one of the formats.
std::string awkward_text(Random& random, std::size_t most_pieces) {
    constexpr std::array kPieces{"{",
                                 "}",
                                 "(",
                                 ")",
                                 "[",
                                 "]",
                                 "\"",
                                 "\\",
                                 "\"]",
                                 "|",
                                 "||",
                                 "\n",
                                 "\r",
                                 "\t",
                                 " ",
                                 ";",
                                 "&",
                                 "&#",
                                 "&#125;",
                                 "&amp;",
                                 "<b>",
                                 "%",
                                 "1-0",
                                 "h2e2",
                                 "炮二平五",
                                 "許",
                                 "｝",
                                 "＂",
                                 "😀",
                                 "[/DhtmlXQ]",
                                 "\n[Event \"x\"]\n{",
                                 "［DhtmlXQ]",
                                 "START{",
                                 "\n\n"};
    std::string text;
    for (std::size_t count = random.below(most_pieces + 1); count > 0; --count) {
        text += kPieces[random.below(kPieces.size())];
    }
    return text;
}

GameTree random_tree(Random& random, const Position& start) {
    GameTree game{start};
    game.set_result(static_cast<Result>(random.below(4)));
    game.set_tag("Event", awkward_text(random, 3));
    game.notes(GameTree::kRoot).comment = "开局" + awkward_text(random, 5);
    std::vector positions{start};
    for (int step = 0; step < 60; ++step) {
        const std::size_t parent =
            random.below(4) == 0 ? random.below(positions.size()) : game.size();
        Position position = positions[parent];
        const MoveList moves = legal_moves(position);
        if (moves.empty()) {
            continue;
        }
        const Move move = moves[random.below(moves.size())];
        const GameTree::Node node = game.add(static_cast<GameTree::Node>(parent), position, move);
        Notes& notes = game.notes(node);
        notes.comment = awkward_text(random, 3);
        notes.preface = game.next(game.parent(node)) == node ? "" : awkward_text(random, 1);
        for (std::size_t count = random.below(3); count > 0; --count) {
            notes.marks.push_back(static_cast<Mark>(1 + random.below(12)));
        }
        position.make(move);
        positions.push_back(position);
    }
    return game;
}

void expect_master_games_round_trip(std::size_t stride) {
    const auto rows = test::shared_rows("master-games.tsv");
    ASSERT_GT(rows.size(), 1U);
    for (std::size_t index = 1; index < rows.size(); index += stride) {
        Game game;
        game.play(rows[index].at(1));
        GameTree tree{game};
        tree.set_result(rows[index][0] == "1-0" ? Result::RedWins : Result::Draw);
        const std::string expected = test::outline(tree);
        for (const WriteOptions& options : kEveryOutput) {
            ASSERT_EQ(test::outline(written_and_read(tree, options)), expected)
                << "line " << index + 1;
        }
    }
}

TEST(RoundTrip, OfRandomTrees) {
    Random random{8};
    for (const Position& start : test::random_positions(8, 60)) {
        const GameTree game = random_tree(random, start);
        std::vector<WriteOptions> outputs{kEveryOutput.begin(), kEveryOutput.end()};
        for (const Encoding encoding : {Encoding::Utf16Be, Encoding::Gb18030, Encoding::Big5}) {
            outputs.push_back({.notation = Notation::Chinese, .encoding = encoding});
        }
        for (const WriteOptions& options : outputs) {
            const GameTree again = written_and_read(game, options);
            const bool whole = options.format == Format::Pgn;
            ASSERT_EQ(test::outline(again, whole), test::outline(game, whole));
            ASSERT_EQ(again.tag("Event"), game.tag("Event"));
        }
    }
}

TEST(RoundTrip, OfSomeMasterGames) {
    SKIP_WITHOUT_SHARED("master-games.tsv");
    expect_master_games_round_trip(200);
}

// Slow. Run it with --gtest_also_run_disabled_tests.
TEST(RoundTrip, DISABLED_OfAllMasterGames) {
    SKIP_WITHOUT_SHARED("master-games.tsv");
    expect_master_games_round_trip(1);
}

TEST(Writing, PgnKeepsTextAsText) {
    GameTree game = read_games("[FEN \"3k5/9/9/9/9/9/9/9/4R4/4K4 b - - 2 9\"]\nd9d8 e1e2")[0];
    game.set_tag("Red", "a \"b\" \\\n");
    game.notes(game.main_line()[0]).comment = "{x} &#1";
    EXPECT_EQ(to_pgn(game),
              "[Game \"Chinese Chess\"]\n[Red \"a \\\"b\\\" \\\\&#10;\"]\n[Result \"*\"]\n"
              "[FEN \"3k5/9/9/9/9/9/9/9/4R4/4K4 b - - 2 9\"]\n[Format \"ICCS\"]\n\n"
              "9... D9-D8 {{x&#125; &#38;#1} 10. E1-E2 *\n\n");
}

TEST(Writing, WarnsOfWhatIsLost) {
    const GameTree game =
        read_games("[Red \"一二三四五六七八\"]\n[ECCO \"C00\"]\n1. h2e2! {车}")[0];
    EXPECT_EQ(GameWriter{{.format = Format::Xqf}}.write(game).warnings,
              (std::vector<std::string>{
                  "XQF cannot hold more than 15 bytes of Red, so it is cut to '一二三四五六七'",
                  "XQF cannot hold these tags: ECCO", "XQF cannot hold marks such as ! and ?"}));
    EXPECT_EQ(GameWriter{{.format = Format::DhtmlXq}}.write(game).warnings.size(), 2U);
    EXPECT_EQ(GameWriter{{.encoding = Encoding::Big5}}.write(game).warnings.size(), 1U);
    EXPECT_TRUE(GameWriter{{}}.write(game).warnings.empty());
}

}  // namespace
}  // namespace chuhe
