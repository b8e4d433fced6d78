#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "records/positions/position_list.h"
#include "records/writer.h"
#include "support/error.h"
#include "tests/records/trees.h"
#include "tests/support/shared_data.h"

namespace chuhe {
namespace {

using test::joined;
using test::lines_of;
using test::read_games;
using Texts = std::vector<std::string>;

constexpr std::string_view kSample =
    "[Event \"許銀川四勝\"]\n[Result \"1-0\"]\n\n1. 炮二平五 {功夫} 馬８進７\n2. 兵七進一 1-0\n";
constexpr std::string_view kEnding = "3k5/9/9/9/9/9/9/9/4R4/4K4";

std::string repeated(std::string_view text, std::size_t times) {
    std::string result;
    for (std::size_t time = 0; time < times; ++time) {
        result += text;
    }
    return result;
}

std::string field(std::string_view name, std::string_view value) {
    return "[DhtmlXQ_" + std::string{name} + "]" + std::string{value} + "[/DhtmlXQ_" +
           std::string{name} + "]\n";
}

void expect_refusal(std::string_view bytes, std::string_view cause) {
    const std::string error = test::readings_of(bytes).at(0).error;
    EXPECT_NE(error.find(cause), std::string::npos) << "'" << error << "' lacks '" << cause << "'";
}

std::vector<ListedPosition> positions_of(std::string_view bytes) {
    std::istringstream input{std::string{bytes}};
    return read_positions(input, "list");
}

TEST(Records, RealFilesGiveWhatIsExpected) {
    SKIP_WITHOUT_SHARED("records/expected.tsv");
    const auto rows = test::shared_rows("records/expected.tsv");
    ASSERT_GT(rows.size(), 1U);
    for (const auto& row : rows) {
        if (row[0] == "file") {
            continue;
        }
        SCOPED_TRACE(row[0]);
        std::ostringstream bytes;
        bytes << open_input(test::shared_path("records/" + row[0])).rdbuf();
        std::vector<Game> games;
        for (const GameTree& game : read_games(bytes.str(), {.prefer_game_per_line = true})) {
            games.push_back(game.game());
        }
        EXPECT_EQ(std::to_string(games.size()), row[3]);
        EXPECT_TRUE(games[0].start_fen().starts_with(row[5]));
        EXPECT_TRUE(games[0].fen().starts_with(row[6]));
        EXPECT_EQ(joined(games[0]), row[7]);
    }
}

TEST(Records, FilesThatWereMisreadAreReadRightlyOrRefused) {
    SKIP_WITHOUT_SHARED("more-faults/README.md");
    const std::string six = "h2e2 h9g7 h0g2 i9h9 c3c4 g6g5 *";
    for (const auto& [name, expected] : std::vector<std::pair<std::string, std::string>>{
             {"semicolons-fullwidth.txt", six},
             {"semicolons-spliced.txt", six},
             {"semicolons-iccs.txt", "h2e2 h9g7 h0g2 i9h9 *"},
             {"move-4-missing.txt", "move number 5 does not fit ply 7, after number 3"},
             {"garbled-first-line.txt", "line 1: '?"},
             {"xqstudio-result.txt", "甲乙h2e2 h9g7 h0g2 g6g5 1-0"},
             {"xqstudio-comment.txt", "甲乙h2e2 h9g7 h0g2 g6g5 1/2-1/2"},
             {"spaced-labels.txt", "甲乙h2e2 h9g7 1-0"},
             {"bracket-title.eglib", "e1d1 *e1f1 *"},
             {"chinese-fen.txt", "Chinese letters"},
             {"big5-short-name.pgn", "--input-encoding"},
             {"hong-kong-big5.pgn", "屋邨盃"}}) {
        std::ostringstream bytes;
        bytes << open_input(test::shared_path("more-faults/" + name)).rdbuf();
        std::string found;
        for (const Reading& reading : test::readings_of(bytes.str())) {
            const std::optional<GameTree>& game = reading.game;
            found += reading.is_good()
                         ? fmt::format("{}{}{} {}", game->tag("Red"), game->tag("Black"),
                                       joined(game->game()), pgn_text(game->result()))
                         : reading.error;
        }
        EXPECT_NE(found.find(expected), std::string::npos) << name << ": " << found;
    }
}

TEST(Pgn, IsTheSameHoweverItWasSaved) {
    const std::string sample{kSample};
    for (const std::string& text :
         {replaced(sample, "\n", "\r\n"), replaced(sample, "\n", "\r"),
          replaced(sample, "\n", "\n\n"), replaced(sample, "\n", " \t\n  "),
          replaced(sample, "\n", " "), "\xEF\xBB\xBF" + sample,
          "My games (2024): Xu 1-0 Lu\n中炮进三兵\n\n" + sample, "1. Openings\n" + sample,
          "炮二平五 马8进7 的变化\n" + sample, sample + "=====\nhttp://example.com/a\n",
          sample + "\x1A",
          std::string{"［ＥＶＥＮＴ　＂許銀川四勝＂］\n１．炮二平五｛功夫｝馬８進７　２．兵七進一　"
                      "１－０"}}) {
        const std::vector<GameTree> games = read_games(text);
        ASSERT_EQ(games.size(), 1U) << text;
        EXPECT_EQ(to_pgn(games[0]), to_pgn(read_games(kSample)[0])) << text;
    }
}

TEST(Pgn, KeepsVariationsCommentsAndMarks) {
    const GameTree game = read_games(
        "{start} 1. h2e2! {a} ({or} 1. c3c4 g6g5 (1... b7c7 $14)) (好棋) "
        "1... h9g7 ; rest\n* {end}")[0];
    EXPECT_EQ(to_pgn(game, Notation::Wxf),
              "[Game \"Chinese Chess\"]\n[Result \"*\"]\n[Format \"WXF\"]\n\n"
              "{start} 1. C2.5! {a 好棋} ({or} 1. P7+1 P7+1 (1... C2.3 $14)) 1... H8+7\n{rest end} "
              "*\n\n");
}

TEST(Pgn, RecoversFromUntidyTags) {
    const GameTree game = read_games(
        "[Event \"2001[Game \"Chinese Chess\"]\n[Site \"C:\\\"]\n[white \"The \"X\" man\"]\n"
        "[Title \"two\nlines\"]\n[Round \"3\n[Result \"红胜\"]\n1. h2e2")[0];
    EXPECT_EQ(game.tag("Site"), "C:\\");
    EXPECT_EQ(game.tag("Red"), "The \"X\" man");
    EXPECT_EQ(game.tag("Title"), "two\nlines");
    EXPECT_EQ(game.tag("Round"), "3");
    EXPECT_EQ(game.result(), Result::RedWins);
    EXPECT_EQ(game.size(), 1U);
}

TEST(Tags, ThatWouldNotBeReadBackCannotBeSet) {
    GameTree game;
    for (const char* const name : {"X\"] [Y", "FEN", "result", "White", "a b", "Ａ", "\xFF", ""}) {
        EXPECT_THROW(game.set_tag(name, "v"), InputError) << name;
    }
    game.set_tag("裁判_2", "v");
    EXPECT_EQ(read_games(to_pgn(game))[0].tag("裁判_2"), "v");
}

TEST(Pgn, TheFirstMoveShowsWhoStartsIfTheFenDoesNot) {
    EXPECT_EQ(lines_of("[FEN \"" + std::string{kEnding} + "\"]\n1. 将4进1"), Texts{"d9d8"});
    EXPECT_EQ(lines_of(std::string{kEnding} + " b\n1. 将4进1\n2. 车五进一"), Texts{"d9d8 e1e2"});
}

TEST(Pgn, RanksMayCountFromOne) {
    EXPECT_EQ(lines_of("1. h3e3 b8e8"), Texts{"h2e2 b7e7"});
    EXPECT_EQ(lines_of("[Variant \"Xiangqi\"]\n1. Ch5 Pg6"), Texts{"h2h4 g6g5"});
}

TEST(Pgn, FindsWhereGamesEnd) {
    const Texts two{"h2e2 h9g7", "c3c4 g6g5"};
    for (const char* text :
         {"[Red \"a\"]\nh2e2 h9g7[Red \"b\"]\nc3c4 g6g5",
          "[Red \"a\"]\nh2e2 h9g7\n\nGame two\n[Red \"b\"]\nc3c4 g6g5", "h2e2 h9g7 1-0 c3c4 g6g5 *",
          "1. h2e2 h9g7\n1. c3c4 g6g5", "1-0\th2e2 h9g7\n0-1\tc3c4 g6g5",
          "RED a\nSTART{\n1. C2.5 H8+7\n}END\nRED b\nSTART{ 1. P7+1 P7+1 }END"}) {
        EXPECT_EQ(lines_of(text), two) << text;
    }
    EXPECT_EQ(lines_of("[Red \"a\"]\n\n[Red \"b\"]\nh2e2"), (Texts{"", "h2e2"}));
}

TEST(Pgn, BareLinesAreOneGameUnlessTheyCannotBeOrOpeningsAreWanted) {
    EXPECT_EQ(lines_of("h2e2 h9g7\nc3c4 g6g5"), Texts{"h2e2 h9g7 c3c4 g6g5"});
    EXPECT_EQ(lines_of("h2e2 h9g7 *\nh2e2 h7e7 *"), (Texts{"h2e2 h9g7", "h2e2 h7e7"}));
    EXPECT_EQ(lines_of("h2e2 h9g7\nh2e2 h7e7\nh2e2 b7e7\nh2e2 b9c7").size(), 4U);
    EXPECT_EQ(lines_of(repeated("h2e2 h9g7 h0g2 i9h9 i0h0 g6g5\n", 2)).size(), 2U);
    expect_refusal("h2e2 h9g7\nh2e2 h7e7", "illegal move h2e2 at ply 3");
    EXPECT_EQ(lines_of("h2e2 h9g7\nc3c4 g6g5", {.prefer_game_per_line = true}),
              (Texts{"h2e2 h9g7", "c3c4 g6g5"}));
    EXPECT_EQ(lines_of("h2e2\nh9g7\n", {.prefer_game_per_line = true}), Texts{"h2e2 h9g7"});
}

TEST(Pgn, ABadGameCostsOnlyItself) {
    EXPECT_EQ(
        lines_of(
            "[Red \"a\"]\n1. h2e2 e5e4 *\n[Red \"b\"]\n1. h2e2 {open\n[Red \"c\"]\n1. c3c4 {x} *\n"
            "[Red \"d\"]\n1. h2e2 (1. c3c4\n[Red \"e\"]\n1. g3g4",
            {.name = "f.pgn"}),
        (Texts{"f.pgn: line 2: illegal move e5e4 at ply 2: there is no piece on e5",
               "f.pgn: game 2: line 4: a comment is never closed, or is longer than 1 MB", "c3c4",
               "f.pgn: game 4: line 8: a variation is never closed", "g3g4"}));
}

TEST(Pgn, NoBadWordIsPassedOver) {
    expect_refusal("[Red \"a\"]\n1. 炮二平五 马８", "line 2: '马８' at ply 2 is not a move");
    expect_refusal("[Red \"a\"]\n1. 炮二平五\n马８", "line 3: '马８' at ply 2 is not a move");
    expect_refusal("1. h2e2 h9g7\nsome words\n2. c3c4", "line 2: 'some' at ply 3");
    expect_refusal("1. xx yy\n2. h0g2 h9g7", "line 1: 'xx' at ply 1");
    expect_refusal("h2e2 h9g7 x y z\nh0g2 i9h9 i0h0", "line 1: 'x' at ply 3");
    expect_refusal("1. h2e2 xx\n1. c3c4 g6g5\n2. b0c2", "line 1: 'xx' at ply 2");
    expect_refusal("1. h2e2 ) h9g7", "')' at ply 2");
    expect_refusal("[Red \"a\"]\n(1. h2e2) 1. c3c4", "no move before it");
    expect_refusal("[Red \"a\"]\n[FEN \"9/9 w\"]\n", "line 2: bad FEN");
    expect_refusal("START{\n1. C2.5 H8+7\n", "}END is missing");
    expect_refusal("", "no game found");
    expect_refusal("Dear diary,\nnothing here.", "no game found");
    expect_refusal("CCBridge Record", "CCBridge");
}

TEST(Pgn, KeepsAPositionInATagThatIsNoSlipForFen) {
    const std::string fen = "3k5/9/9/9/9/9/9/9/4R4/4K4 w";
    EXPECT_EQ(read_games("[Site \"" + fen + "\"]\n1. h2e2 *")[0].tag("Site"), fen);
}

TEST(Limits, OfAGameAreKept) {
    const std::string shuffle = "a0a1 a9a8 a1a0 a8a9 ";
    EXPECT_EQ(read_games(repeated(shuffle, 2500))[0].size(), 10'000U);
    expect_refusal(repeated(shuffle, 2500) + "a0a1", "at most 10000 plies");

    const auto nested = [](std::size_t depth) {
        return "[Red \"a\"]\nh2e2 " + repeated("(h2e2 ", depth) + repeated(")", depth);
    };
    EXPECT_EQ(read_games(nested(1000))[0].size(), 1001U);
    expect_refusal(nested(1001), "nested more than 1000 deep");
    expect_refusal("[Red \"a\"]\nh2e2 " + repeated("(", 50'000), "nested more than 1000 deep");
    expect_refusal("[Red \"a\"]\nh2e2 {" + repeated("a", 1'100'000) + "}", "longer than 1 MB");
}

TEST(Limits, OfATreeAreKept) {
    GameTree game;
    const Move move = *Move::parse("h2e2");
    while (game.size() < GameTree::kMaxMoves) {
        game.add(GameTree::kRoot, game.start(), move);
    }
    EXPECT_THROW(game.add(GameTree::kRoot, game.start(), move), InputError);
}

TEST(Wxf, ReadsTheContainersHeader) {
    const GameTree game = read_games(
        "FORMAT\tWXF\nRED  Ann Lee ; 1800 ;;\nresult 0-1\n/* hello */\nSTART{\n1. C2.5\n}END")[0];
    EXPECT_EQ(game.tag("Red"), "Ann Lee");
    EXPECT_EQ(game.tag("RedElo"), "1800");
    EXPECT_EQ(game.result(), Result::BlackWins);
    EXPECT_EQ(game.notes(GameTree::kRoot).comment, " hello ");
}

TEST(DhtmlXq, ReadsAPageWithFieldsInAnyOrder) {
    const GameTree game = read_games(
        "<html>" + repeated("<script></script>\n", 5000) + "[DhtmlXQ]" +
        field("move_1_3_2", "1927") + field("comment1_3", "a||b &amp; c") +
        "[DhtmlXQ_blacktime]5[/DhtmlXQ_time]" + field("move_0_2_1", "72427967") +
        field("movelist", "7747<br>7062") + field("result", "L") + "[/DhtmlXQ]</html>")[0];
    EXPECT_EQ(test::outline(game),
              test::outline(read_games("h2e2 h9g7 (h7e7 h0g2 {a\nb & c} (b0c2)) 0-1")[0]));
    EXPECT_EQ(game.tag("BlackTime"), "5");
}

TEST(DhtmlXq, MayBeFullWidthOrInCapitals) {
    EXPECT_EQ(lines_of("［ＤＨＴＭＬＸＱ＿MOVELIST］７７４７［／DhtmlXQ_movelist］"),
              Texts{"h2e2"});
}

TEST(DhtmlXq, RefusesWhatIsBroken) {
    const auto block = [](const std::string& fields) {
        return "[DhtmlXQ]\n" + fields + "[/DhtmlXQ]";
    };
    expect_refusal(block(field("movelist", "774770")), "line 2: the field movelist has 6 digits");
    expect_refusal(block(field("movelist", "77477747")), "illegal move h2e2 at ply 2");
    expect_refusal(block(field("movelist", "9947")), "leaves the board");
    expect_refusal(block(field("binit", repeated("99", 32))), "has no general");
    expect_refusal(block(field("movelist", "7747") + field("move_1_1_1", "2625")),
                   "which is not there");
    expect_refusal("[DhtmlXQ][DhtmlXQ_movelist]7747", "cut short");
    std::string nested = field("movelist", "7747");
    for (int line = 1; line <= 1001; ++line) {
        nested += field("move_" + std::to_string(line - 1) + "_1_" + std::to_string(line), "7747");
    }
    expect_refusal(block(nested), "nested more than 1000 deep");
}

std::string plain_xqf() {
    return GameWriter{{.format = Format::Xqf}}.write(read_games("h2e2 {好} (c3c4) h9g7")[0]).bytes;
}

TEST(Xqf, ReadsScrambledVersions) {
    // These seeds give a piece key of 44, an origin key of 196, a target key of 52, and so on.
    const std::string keys{"\xBE\0\0\0\0\xE8\xD8\xBC\x84\xA5\x9C\xE7\xD8", 13};
    const std::array<unsigned, 4> masks{0xEC, 0xDC, 0xBE, 0x9C};
    const std::string_view stream = "[(C) Copyright Mr. Dong Shiwei.]";
    const std::vector<unsigned> tree{0,    0, 0x80, 0,   72 + 24 + 196, 42 + 32 + 52, 0x7F, 9, 0x9C,
                                     0x2B, 0, 0,    'x', 23 + 24 + 196, 24 + 32 + 52, 0x1F, 9};
    const std::string plain = plain_xqf();
    for (const unsigned version : {11U, 12U, 18U}) {
        std::string bytes = plain.substr(0, 1024).replace(3, keys.size(), keys);
        bytes[2] = static_cast<char>(version);
        for (std::size_t index = 0; index < 32; ++index) {
            bytes[16 + index] =
                static_cast<char>(plain[16 + (version < 12 ? index : (index + 45) % 32)] + 44);
        }
        for (std::size_t at = 0; at < tree.size(); ++at) {
            bytes += static_cast<char>(tree[at] +
                                       (static_cast<unsigned char>(stream[at]) & masks[at % 4]));
        }
        EXPECT_EQ(test::outline(read_games(bytes)[0]),
                  test::outline(read_games("h2e2 {x} (c3c4)")[0]));
    }
}

TEST(Xqf, RefusesEveryCutAndAFalseLength) {
    std::string bytes = plain_xqf();
    constexpr std::size_t kAfterRoot = 1032;
    for (std::size_t size = 2; size < bytes.size(); ++size) {
        if (size != kAfterRoot) {
            expect_refusal(bytes.substr(0, size), "cut short");
        }
    }
    EXPECT_EQ(lines_of(bytes.substr(0, kAfterRoot)), Texts{""});
    expect_refusal(bytes.replace(kAfterRoot + 4, 4, "\xFF\xFF\xFF\x7F"), "false length");
}

TEST(Xqf, KeepsWhatIsLegalAroundAnIllegalMove) {
    std::string bytes = plain_xqf();
    bytes[1042] = 24 + 45;
    const Reading reading = test::readings_of(bytes)[0];
    EXPECT_EQ(reading.error, "illegal move e5g7 at ply 2: there is no piece on e5");
    EXPECT_EQ(test::outline(*reading.game), test::outline(read_games("h2e2 {好} (c3c4)")[0]));
}

TEST(PositionList, KeepsOperationsAndMoves) {
    const std::string fen{kEnding};
    const auto list =
        positions_of("Suite of 4/7/1994\n# note\n" + fen + " w - - 3 7 ;D1 19 ;D2 25\n\n" + fen +
                     " b - - bm d9d8; id \"a; b\";\nposition fen " + fen + " w moves e1e2 d9d8\n" +
                     fen + " 将4进1\n" + fen + " w 中炮进三兵\nstartpos\n1. 炮二平五 马8进7 1-0\n");
    ASSERT_EQ(list.size(), 7U);
    EXPECT_EQ(list[0].line, 3U);
    EXPECT_EQ(list[0].game.fen(), fen + " w - - 3 7");
    EXPECT_EQ(list[0].operations, (std::vector<Operation>{{"D1", "19"}, {"D2", "25"}}));
    EXPECT_EQ(list[1].operations, (std::vector<Operation>{{"bm", "d9d8"}, {"id", "a; b"}}));
    EXPECT_EQ(joined(list[2].game), "e1e2 d9d8");
    EXPECT_EQ(joined(list[3].game), "d9d8");
    EXPECT_EQ(joined(list[4].game), "");
    EXPECT_EQ(list[5].game.fen(), kStartFen);
    EXPECT_EQ(joined(list[6].game), "h2e2 h9g7");
    EXPECT_EQ(list[6].result, Result::RedWins);
}

TEST(PositionList, IsTheSameHoweverItWasSaved) {
    const std::string line = std::string{kEnding} + " b - - 0 1 ;D1 1\n";
    for (const std::string& text :
         {replaced(line, "\n", "\r\n"), replaced(line, " ", "\t"), replaced(line, "9", "９"),
          replaced(line, ";", "；"), replaced(line, "/", " / "), replaced(line, ";", ""),
          "\xEF\xBB\xBF" + line, "12. " + line, "\xFF\xFE" + Codec{Encoding::Utf16Le}.encode(line),
          Codec{Encoding::Gb18030}.encode("残局\n\n" + line)}) {
        const auto list = positions_of(text);
        ASSERT_EQ(list.size(), 1U) << text;
        EXPECT_EQ(list[0].game.fen(), std::string{kEnding} + " b - - 0 1") << text;
        EXPECT_EQ(list[0].operations, (std::vector<Operation>{{"D1", "1"}})) << text;
    }
}

TEST(PositionList, NamesTheBadLine) {
    for (const auto& [text, start] :
         {std::pair{"startpos\nfoobar", "list: line 2: expected a FEN or moves"},
          {"rnbakabnr/9/1c5c1 w\nstartpos", "list: line 1: bad FEN"},
          {"foobar ;D1 44\nstartpos", "list: line 1: expected a FEN"},
          {"h2e h9g7 h0g2\nstartpos", "list: line 1: 'h2e' at ply 1"},
          {"1. h2e2 h9g7\n2. c3c4 g6g5", "list: line 2: move number 2"},
          {"3k5/9/9/9/7P1/9/9/7C1/9/4K4 w C2.1", "list: line 1: the moves make one game as WXF"},
          {"Only a title", "list: no position found"}}) {
        try {
            positions_of(text);
            ADD_FAILURE() << text;
        } catch (const InputError& error) {
            EXPECT_TRUE(std::string_view{error.what()}.starts_with(start)) << error.what();
        }
    }
}

}  // namespace
}  // namespace chuhe
