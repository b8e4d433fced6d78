// What a text may hold besides its moves, and that a mistyped move is never taken for that.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "bitboard/movegen.h"
#include "engine/notation/words.h"
#include "support/random.h"
#include "tests/records/trees.h"

namespace chuhe::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Texts = std::vector<std::string>;

constexpr std::string_view kEnding = "3k5/9/9/9/9/9/9/9/4R4/4K4";

std::string ending(std::string_view rest) {
    return std::string{kEnding} + std::string{rest};
}

Reading only_reading(std::string_view text) {
    std::vector<Reading> readings = readings_of(text);
    EXPECT_EQ(readings.size(), 1U) << text;
    EXPECT_EQ(readings.at(0).error, "") << text;
    return std::move(readings[0]);
}

TEST(Grammar, AMistypedMoveIsNoTitleOrFooter) {
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {"炮二评五\n马8进7\n马二进三\n", "line 1: '炮二评五' at ply 1"},
             {"炮二平五 马８进７\n兵三进一\n马二进三 炮８平９\n马八进七 卒３进１\n炮八进四 "
              "马２进３",
              "line 3"},
             {"炮二平五; 马8进77", "'7' at ply 3"},
             {"炮二 平五\n马8进7\n", "line 1: '炮二 平五' at ply 1"},
             {"□□□□ □8□7\n兵七进一", "line 1: '□"},
             {"2.5\nH8+7\n", "line 1: '2.5' at ply 1"},
             {"B1. B1.1\nM2.3 X1.1\n", "line 1: illegal move B1 at ply 1"},
             {ending(" w R5 1\nK4+1"), "line 1: 'R5 1' at ply 1"},
             {"1. C2.5* H8+7\n2. H2+3\n", "line 1: '*' at ply 2"},
             {"h2z2\nh9g7\nh0g2\n", "line 1: 'h2z2' at ply 1"},
             {"Pháo 2 bìnk 5\nMã 8 tấn 7\n", "line 1: 'Pháo 2 bìnk 5' at ply 1"},
             {"看不清\n马8进7\n马二进三\n", "line 3: plies 1 and 2 have each other's numerals"},
             {"1. xxxx\n1... h9g7\n", "line 1: 'xxxx' at ply 1"},
             {"Opening with C2.5\nh2e2 h9g7\n", "line 1: 'Opening' at ply 1"},
             {"h2e2\nh9g7\n\nxxxx\n", "line 4: 'xxxx' at ply 3"},
             {"1. h2e2 h9g7\nand then h0g2\n", "line 2: 'and' at ply 3"},
             {ending(" w 车五近一 将4进1"), "'车五近一' at ply 1"},
             {ending(" w 车五近一"), "'车五近一' at ply 1"},
             {ending(" w\n车五近一\n"), "line 2: '车五近一' at ply 1"},
             {ending(" - - 0 1"), "bad FEN"},
             {ending(" bb - - 0 1"), "bad FEN"},
             {"炮二平五\n马8进7\n马二进五\n车9平8\n车一平二\n", "illegal move 马二进五 at ply 3"},
             {"h2e2 h9g7\nc3c4 g6g5\ng3g5 c6c5\n", "illegal move g3g5 at ply 5"}}) {
        EXPECT_THAT(lines_of(text), ElementsAre(HasSubstr(cause))) << text;
    }
}

TEST(Grammar, TitlesAndFootersArePassedOver) {
    for (const char* text :
         {"Game No.5\nh2e2 h9g7", "中炮进三兵\n炮二平五\n马8进7", "2024-12-26\nh2e2 h9g7",
          "Round b2\n1) h2e2<br>\n1...&nbsp;h9g7<br />", "h2e2 h9g7\n\nMade by a program",
          "h2e2 h9g7 1-0\nRed's C2.5 was the usual move"}) {
        const Reading reading = only_reading(text);
        EXPECT_EQ(joined(reading.game->game()), "h2e2 h9g7") << text;
        EXPECT_THAT(reading.warnings, IsEmpty()) << text;
    }
    EXPECT_EQ(lines_of("A - B\nh2e2 h9g7\n\nC - D\nc3c4 g6g5\n"),
              (Texts{"h2e2 h9g7", "c3c4 g6g5"}));
    EXPECT_THAT(lines_of("Moves are written like h2e2 here."), ElementsAre(HasSubstr("no game")));
}

TEST(Grammar, WhatIsDoubtfulIsAWarning) {
    for (const auto& [text, warning] :
         {std::pair{"1. h2e2 h9g7\n棋谱由 http://example.com/ 生成\n", "line 2: skipped the text"},
          {"炮二平五 的变化\n1. h2e2 h9g7", "line 1: skipped a title"},
          {"No.5\n[Red \"a\"]\nh2e2 h9g7", "line 1: skipped a title"}}) {
        const Reading reading = readings_of(text).at(0);
        EXPECT_EQ(joined(reading.game->game()), "h2e2 h9g7") << text;
        EXPECT_THAT(reading.warnings, ElementsAre(HasSubstr(warning))) << text;
    }
}

TEST(Grammar, ResultsAreReadAsPlayersTypeThem) {
    for (const auto& [text, result] : {std::pair{" 1:0<br>", Result::RedWins},
                                       {" 2-0", Result::RedWins},
                                       {"\n0:2\n", Result::BlackWins},
                                       {" 1-1", Result::Draw},
                                       {"\n结果：黑胜", Result::BlackWins},
                                       {"\nResult: 1-0", Result::RedWins},
                                       {"\nRed wins", Result::RedWins},
                                       {"\n\n红方超时判负（加赛）", Result::BlackWins}}) {
        EXPECT_EQ(only_reading(std::string{"1. h2e2 h9g7"} + text).game->result(), result) << text;
    }
    EXPECT_EQ(readings_of("1. h2e2 h9g7\n\n1-1 中炮\n1. c3c4")[0].game->result(), Result::Ongoing);
}

TEST(Grammar, LabelledLinesAreTagsAndWhatFollowsThemIsAComment) {
    const std::string game = "标题：示例\n赛事: 杯\n红方：甲\n結果：红胜\nFEN ：" +
                             ending(" w - - 0 1\n\n开局说明\n第二行\n\n  1. 车五进一 将４进１\n\n");
    const std::vector<GameTree> games = read_games(game + game);
    ASSERT_EQ(games.size(), 2U);
    for (const GameTree& read : games) {
        EXPECT_THAT(read.tags(),
                    ElementsAre(Tag{"Title", "示例"}, Tag{"Event", "杯"}, Tag{"Red", "甲"}));
        EXPECT_EQ(read.result(), Result::RedWins);
        EXPECT_EQ(read.notes(GameTree::kRoot).comment, "开局说明\n第二行");
        EXPECT_EQ(joined(read.game()), "e1e2 d9d8");
    }
}

TEST(Grammar, EveryPartOfAFensLineIsKept) {
    const GameTree game = *only_reading("puzzle 1|" + ending(" w|e1d1")).game;
    EXPECT_EQ(game.tag("Title"), "puzzle 1");
    EXPECT_EQ(joined(game.game()), "e1d1");
    EXPECT_THAT(only_reading("position fen " + ending(" w")).game->tags(), IsEmpty());
    EXPECT_EQ(only_reading("a[易]|" + ending(" w|e1d1")).game->tag("Title"), "a[易]");
    EXPECT_EQ(only_reading(ending(" 黑 - - 3 7")).game->start_fen(), ending(" b - - 3 7"));
    EXPECT_EQ(only_reading(ending(",b")).game->start().side_to_move(), Colour::Black);
    EXPECT_EQ(only_reading(ending(" w c0 \"e1d1\"")).game->size(), 0U);
    EXPECT_EQ(only_reading(ending(" w 红先胜\n1. e1d1")).game->notes(GameTree::kRoot).comment,
              "红先胜");
}

TEST(Grammar, AnIllegalMoveDropsItsVariationWithAWarning) {
    const Reading reading =
        only_reading("h2e2 h9g7 {b}\n({x} h7e7 b0c2 i9e8 {y} (i9i8) a3a4) (g6g5 {c}) h0g2");
    EXPECT_EQ(outline(*reading.game), outline(read_games("h2e2 h9g7 {b} (g6g5 {c}) h0g2")[0]));
    EXPECT_THAT(
        reading.warnings,
        ElementsAre(
            "dropped the variation that starts with h7e7 at ply 2: line 2: illegal move i9e8 "
            "at ply 4: the chariot on i9 cannot go to e8"));
}

TEST(Grammar, MovesThatMakeTwoGamesAsWxfAndAsVietnameseNeedATag) {
    const std::string game = "[FEN \"3k5/9/9/9/7P1/9/9/7C1/9/4K4 w\"]\nC2.1";
    EXPECT_THAT(lines_of(game), ElementsAre(HasSubstr("[Format \"Vietnamese\"]")));
    EXPECT_EQ(lines_of("[Format \"WXF\"]\n" + game), Texts{"h2i2"});
    EXPECT_EQ(lines_of("[Format \"Vietnamese\"]\n" + game), Texts{"h5h6"});
    EXPECT_EQ(lines_of("FORMAT WXF\nSTART{\n1. P2-5 M8.7\n}END"), Texts{"h2e2 h9g7"});
}

TEST(Grammar, ASemicolonPartsMovesOrStartsAComment) {
    for (const char* text :
         {"h2e2;h9g7;h0g2;i9h9", "1. 炮二平五 马8进7；2. 马二进三 车9平8；",
          "1. C2.5 H8+7; 2. H2+3;\nR9.8", "1;h2e2;h9g7\n2;h0g2;i9h9",
          "h2e2 h9g7; {好} h0g2; (妙) i9h9", "[Red \"a\"]\nh2e2 ; h9g7 ;h0g2; i9h9; *",
          "startpos moves h2e2; h9g7; h0g2 i9h9; id \"a\"",
          "1. h2e2 ; 1. c3c4 is as good\nh9g7 ; better h7e7\n; 2. b0c2\n2. h0g2 i9h9 ; 好棋"}) {
        EXPECT_EQ(lines_of(text), Texts{"h2e2 h9g7 h0g2 i9h9"}) << text;
    }
    EXPECT_EQ(lines_of(ending(" w;e1e2;d9d8;D1 5")), Texts{"e1e2 d9d8"});
    for (const char* text : {"炮二平五；马8近7", "C2.5;xxxx;H2+3;R9.8", "xxxx;H8+7\nP7+1",
                             "1. h2e2 h9g7; 2. xxxx i9h9"}) {
        EXPECT_THAT(lines_of(text), ElementsAre(HasSubstr("is not a move"))) << text;
    }
}

TEST(Grammar, MoveNumbersAndNumeralsShowAGap) {
    for (const std::string& text :
         Texts{"1. C2.5 H8+7\n3. P7+1 P7+1", "2. H2+3 H8+7", "(1) C2.5 H8+7\n(3) P7+1",
               "1. C2.5\n2. H2+3 R9+1", "1. C2.5 H8+7 2... P7+1", "1. C2.5 H8+7 P7+1 2. P7+1",
               "炮二平五 马二进三 车9进1", "炮二平五 马8进7 卒7进1", ending(" w\n2. R5+1 K4+1"),
               "??????? ??8??7\n兵七进一 卒7进1"}) {
        EXPECT_THAT(lines_of(text), ElementsAre(testing::AnyOf(testing::HasSubstr("is missing"),
                                                               testing::HasSubstr("'??"))))
            << text;
    }
    for (const std::string& text :
         Texts{"1. h2e2 2. h9g7 3. h0g2", "1. h2e2 1. h9g7 2 h0g2", "h2e2 h9g7 2. h0g2 2...",
               "炮2平5 马8进7 马2进3", ending(" b\n1. ... d9d8\n2. e1e2 d8d9"),
               ending(" b\n1. d9d8 e1e2\n2. d8d9"), ending(" b - - 0 5\n5... d9d8 6. e1e2 d8d9"),
               ending(" w\n23. e1e2 d9d8 24. e2e1")}) {
        EXPECT_EQ(only_reading(text).game->size(), 3U) << text;
    }
}

TEST(Grammar, LabelsAreReadWhereverAndHoweverTheyStand) {
    for (const char* text :
         {"对局记录\n红    方：甲  耗时： 3分\n黑\t方：乙\n比赛结果：红方胜    裁判员：\n1. h2e2",
          "第1局 红方：甲，黑方：乙 结果：黑方认输\nh2e2", "【红方】甲\n【黑方】乙\nh2e2 红先胜",
          "White: 甲\nBlack: 乙\nResult: Red wins\nh2e2",
          "1. h2e2 1-0\n\n红方棋手：甲\n黑方棋手：乙", "红方：甲\n[Black \"乙\"]\nh2e2 (红胜)",
          "红方：甲\n黑方：乙\n红胜\nh2e2", "Đỏ: 甲\nĐen: 乙\nh2e2\nKết quả: 1-0"}) {
        const GameTree game = *only_reading(text).game;
        EXPECT_THAT(game.tags(),
                    testing::UnorderedElementsAre(Tag{"Red", "甲"}, Tag{"Black", "乙"}))
            << text;
        EXPECT_EQ(game.result(), Result::RedWins) << text;
    }
    for (const auto& [text, cause] : {std::pair{"结果：红方胖\nh2e2", "is not known"},
                                      {"[Result \"1-O\"]\nh2e2", "is not known"},
                                      {"结杲：红胜\nh2e2", "has a result"},
                                      {"\x1b[31m红方：甲\x1b[0m\n黑方：乙\n1. h2e2", "\\x1b"},
                                      {"[FNE \"3k5/9/9/9/9/9/9/9/4R4/4K4\"]\nK5+1", "is FEN meant"},
                                      {"红方：甲 1. C2.5 H8+7\nP7+1", "start a new line"},
                                      {"[Result \"1-0\"]\nh2e2 0-1", "two results"},
                                      {"红方：甲\n红方：乙\nh2e2", "named twice"},
                                      {"Red \"a\"]\n[Black \"b\"]\nh2e2", "is not a tag"},
                                      {"[Red \"a 1. h2e2", "runs into the moves"},
                                      {"3将5/9/9/9/9/9/9/9/4車4/4帅4 红", "Chinese letters"}}) {
        EXPECT_THAT(lines_of(text), ElementsAre(HasSubstr(cause))) << text;
    }
}

TEST(Grammar, XqStudioSetsItsCommentsBetweenEmptyLines) {
    const std::string text =
        "----\n红方: 甲\n----\n  1. 炮二平五  ........\n\n当头炮\n\n  1. ........  马８进７\n\n"
        "如改走 炮８平５ 则成顺炮。\n\n  2. 马二进三\n\n完\n\n----\n";
    const std::vector<GameTree> games = read_games(text + text);
    ASSERT_EQ(games.size(), 2U);
    for (const GameTree& game : games) {
        EXPECT_EQ(
            outline(game),
            outline(read_games("h2e2 {当头炮} h9g7 {如改走 炮８平５ 则成顺炮。} h0g2 {完}")[0]));
    }
}

Game random_game(Random& random) {
    Game game;
    for (std::size_t plies = 6 + random.below(10); plies > 0; --plies) {
        const MoveList moves = legal_moves(game.position());
        if (!moves.empty()) {
            game.play(moves[random.below(moves.size())]);
        }
    }
    return game;
}

/// With one character replaced, added, lost or swapped.
std::string mistyped(std::string_view move, Random& random) {
    constexpr std::u32string_view kStrangers = U"评近x z0Oo_兵三8h.-";
    std::u32string codes;
    for (Scanner scanner{move}; !scanner.at_end();) {
        codes += scanner.take();
    }
    const char32_t stranger = kStrangers[random.below(kStrangers.size())];
    const std::size_t at = random.below(codes.size());
    switch (random.below(4)) {
        case 0: codes[at] = stranger; break;
        case 1: codes.insert(at, 1, stranger); break;
        case 2: codes.erase(at, 1); break;
        default: std::swap(codes[at], codes[at == 0 ? 1 : at - 1]); break;
    }
    std::string text;
    for (const char32_t code : codes) {
        append_utf8(text, code);
    }
    return text;
}

struct Layout {
    std::string head;
    std::size_t plies_a_line;
    bool numbered;
    std::string foot;
    std::string gap = " ";

    [[nodiscard]] std::string text_of(const Texts& moves) const {
        std::string text = head;
        for (std::size_t ply = 0; ply < moves.size(); ++ply) {
            text += numbered && ply % 2 == 0 ? std::to_string((ply / 2) + 1) + ". " : "";
            text += moves[ply] + ((ply + 1) % plies_a_line == 0 ? "\n" : gap);
        }
        return text + "\n" + foot;
    }
};

TEST(Grammar, ARecordWithOneMoveMistypedIsRefusedOrReadAsWritten) {
    const std::string fen{kStartFen};
    const Texts heads{"",        "Our club's final\n", "[Red \"a\"]\n", fen + "\n",
                      fen + " ", "红方：甲\n"};
    const Texts feet{"", "1-0\n", "\nMade by a program\n"};
    Random random{17};
    int refused = 0;
    constexpr int kRounds = 1000;
    for (int round = 0; round < kRounds; ++round) {
        const Game game = random_game(random);
        const Layout layout{.head = heads[random.below(heads.size())],
                            .plies_a_line = 1 + random.below(3),
                            .numbered = random.below(2) == 0,
                            .foot = feet[random.below(feet.size())],
                            .gap = random.below(4) == 0 ? "; " : " "};
        Texts moves = move_texts(Position::start(), game.moves(),
                                 kNotations[random.below(kNotations.size())]);
        ASSERT_EQ(lines_of(layout.text_of(moves)), Texts{joined(game)}) << layout.text_of(moves);

        // The ends are where titles and footers are.
        const std::array plies{std::size_t{0}, moves.size() - 1, random.below(moves.size())};
        const std::size_t ply = plies[random.below(plies.size())];
        moves[ply] = mistyped(moves[ply], random);
        if (moves[ply].ends_with("1-1") && !is_ascii_letter(first_folded(moves[ply]).code)) {
            continue;  // Without its piece, R1-1 is written as a draw.
        }
        const std::string text = layout.text_of(moves);
        const std::vector<Reading> readings = readings_of(text);
        if (!std::ranges::all_of(readings, &Reading::is_good)) {
            ++refused;
            continue;
        }
        // The mistake made another legal move, so the game is what the words say.
        Game as_written;
        ASSERT_NO_THROW(play_moves(as_written, Layout{"", 1, false, ""}.text_of(moves))) << text;
        ASSERT_EQ(as_written.moves().size(), moves.size()) << text;
        ASSERT_EQ(lines_of(text), Texts{joined(as_written)}) << text;
    }
    EXPECT_GT(refused, kRounds * 3 / 4);
}

/// Without numbers, a gap leaves a text that says nothing of it, so these records have them.
TEST(Grammar, ARecordThatHasLostAMoveOrALineIsRefusedOrEndsThere) {
    Random random{18};
    for (int round = 0; round < 600; ++round) {
        const Game game = random_game(random);
        const Notation notation = kNotations[random.below(kNotations.size())];
        Texts moves = move_texts(Position::start(), game.moves(), notation);
        const Layout layout{.head = round % 3 == 0 ? "[Red \"a\"]\n" : "",
                            .plies_a_line = 2 * (1 + random.below(2)),
                            .numbered = true,
                            .foot = "",
                            .gap = random.below(4) == 0 ? ";" : " "};
        std::string text = layout.text_of(moves);
        if (round % 2 == 0) {
            const std::size_t last_numbered = (moves.size() - 1) / 2 * 2;
            moves[random.below(last_numbered)].clear();
            text = layout.text_of(moves);
        } else {
            const std::size_t start = text.rfind('\n', random.below(text.size())) + 1;
            text.erase(start, text.find('\n', start) - start);
        }
        const std::vector<Reading> readings = readings_of(text);
        if (std::ranges::all_of(readings, &Reading::is_good)) {
            ASSERT_EQ(readings.size(), 1U) << text;
            ASSERT_TRUE(joined(game).starts_with(joined(readings[0].game->game()))) << text;
        }
    }
}

TEST(Grammar, ARecordWithALabelMistypedIsRefusedOrKeepsItsValue) {
    const std::array<Tag, 4> fields{
        {{"红方：", "甲"}, {"黑方：", "乙"}, {"赛事：", "杯"}, {"结果：", "黑胜"}}};
    Random random{19};
    for (int round = 0; round < 400; ++round) {
        const std::size_t bad = random.below(fields.size());
        std::string text;
        for (std::size_t at = 0; at < fields.size(); ++at) {
            const auto& [label, value] =
                fields[(at + static_cast<std::size_t>(round)) % fields.size()];
            text += (at == bad ? mistyped(label, random) : label) + value + "\n";
        }
        const Reading reading = readings_of(text + "1. h2e2 h9g7").at(0);
        if (reading.is_good()) {
            const std::string pgn = GameWriter{{}}.write(*reading.game).bytes;
            ASSERT_THAT(pgn, testing::AllOf(HasSubstr("甲"), HasSubstr("乙"), HasSubstr("杯"),
                                            HasSubstr("H9-G7")))
                << text;
            ASSERT_EQ(reading.game->result(), Result::BlackWins) << text;
        }
    }
}

}  // namespace
}  // namespace chuhe::test
