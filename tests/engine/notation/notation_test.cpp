#include "engine/notation/notation.h"

#include <gtest/gtest.h>

#include <string>
#include <string_view>
#include <vector>

#include "bitboard/movegen.h"
#include "engine/notation/words.h"
#include "support/error.h"
#include "support/random.h"
#include "tests/support/positions.h"

namespace chuhe {
namespace {

using Texts = std::vector<std::string>;

// Red's soldiers stand on file 3, which is g, and on file 7, which is c.
constexpr std::string_view kTwoSoldiers = "3k5/6P2/6P2/9/9/9/9/9/9/4K4 w";
constexpr std::string_view kThreeSoldiers = "3k5/6P2/6P2/6P2/9/9/9/9/9/4K4 w";
constexpr std::string_view kFourSoldiers = "3k5/6P2/6P2/6P2/6P2/9/9/9/9/4K4 w";
constexpr std::string_view kFiveSoldiers = "3k2P2/6P2/6P2/6P2/6P2/9/9/9/9/4K4 w";
constexpr std::string_view kTwoFiles = "3k5/2P3P2/2P3P2/6P2/9/9/9/9/9/4K4 w";
constexpr std::string_view kTwoCannons = "3k5/9/9/9/7C1/9/9/7C1/9/4K4 w";

/// The moves in ICCS, or the error.
std::string played(std::string_view text, std::string_view fen = kStartFen) {
    Game game = Game::from_fen(fen);
    try {
        play_moves(game, text);
    } catch (const InputError& error) {
        EXPECT_TRUE(game.moves().empty()) << "half applied: " << text;
        return error.what();
    }
    std::string moves;
    for (const Move move : game.moves()) {
        moves += (moves.empty() ? "" : " ") + move.text();
    }
    return moves;
}

Texts spelt(std::string_view fen, const Texts& moves, Notation notation) {
    Texts texts;
    for (const std::string& move : moves) {
        texts.push_back(move_text(test::position_of(fen), test::move_of(move), notation));
    }
    return texts;
}

void expect_round_trips(const Position& position) {
    for (const Move move : legal_moves(position)) {
        for (const Notation notation : kNotations) {
            const std::string text = move_text(position, move, notation);
            // Alone, a Vietnamese move may also be a legal one in WXF, which comes first.
            const Move read =
                notation == Notation::Vietnamese
                    ? find_move(position, scan_word(text).move, {.vietnamese = true}, text, 1)
                    : parse_move(position, text);
            ASSERT_EQ(read, move) << text << " in " << to_fen(position);
        }
    }
}

TEST(Notation, WritesAnOpeningInEach) {
    Game game;
    game.play("h2e2 h9g7 c3c4 i9h9 d0e1 h7h8");
    const auto in = [&game](Notation notation) {
        return move_texts(game.start_position(), game.moves(), notation);
    };
    EXPECT_EQ(in(Notation::Wxf), (Texts{"C2.5", "H8+7", "P7+1", "R9.8", "A6+5", "C8-1"}));
    EXPECT_EQ(in(Notation::Chinese),
              (Texts{"炮二平五", "马８进７", "兵七进一", "车９平８", "仕六进五", "炮８退１"}));
    EXPECT_EQ(in(Notation::Traditional),
              (Texts{"炮二平五", "馬８進７", "兵七進一", "車９平８", "仕六進五", "炮８退１"}));
}

TEST(Notation, ReadsEverySpellingOfAnOpening) {
    for (const char* text :
         {"h2e2 h9g7 c3c4", "H2-E2 H9-G7 C3-C4", "H2e2 H9g7 C3c4", "h2e2h9g7c3c4",
          "h2e2, h9g7, c3c4", "ｈ２ｅ２　ｈ９ｇ７　ｃ３ｃ４", "h3e3 h10g8 c4c5",
          "炮二平五 马8进7 兵七进一", "1.砲二平五傌８進７2.卒柒上壹", "1.C2.5 H8+7 2.P7+1",
          "c2=5 n8+7 s7+1", "Ｃ２＝５ Ｈ８＋７ Ｐ７＋１", "1. C2.5! h8+7 !!2. P7+1?! 1-0",
          "Che2 Hg7 c4", "che2 hg7 c4", "CHE2 HG7 C4", "Che3 Hg8 Pc5",
          "1. 炮二平五 1... H8+7 2 c3c4"}) {
        EXPECT_EQ(played(text), "h2e2 h9g7 c3c4") << text;
    }
}

TEST(Notation, NamesStackedPiecesByTheirPlace) {
    EXPECT_EQ(spelt(kTwoCannons, {"h5h7", "h2h4"}, Notation::Chinese),
              (Texts{"前炮进二", "后炮进二"}));
    EXPECT_EQ(spelt(kTwoCannons, {"h5e5", "h2h1"}, Notation::Wxf), (Texts{"C+.5", "C--1"}));
    EXPECT_EQ(spelt("3k5/9/7r1/9/9/7r1/9/9/9/4K4 b", {"h4h3", "h7g7"}, Notation::Traditional),
              (Texts{"前車進１", "後車平７"}));
    EXPECT_EQ(spelt("3k5/9/9/9/9/9/9/5A3/9/4KA3 w", {"f2e1", "f0e1"}, Notation::Chinese),
              (Texts{"仕四退五", "仕四进五"}));
    for (const char* text : {"后炮退一", "炮後退一", "C--1", "-C-1", "bC-1", "C2h1"}) {
        EXPECT_EQ(played(text, kTwoCannons), "h2h1") << text;
    }
}

TEST(Notation, WritesManySoldiers) {
    const Texts three{"g8f8", "g7f7", "g6f6"};
    const Texts four{"g8f8", "g7f7", "g6f6", "g5f5"};
    const Texts five{"g9f9", "g8f8", "g7f7", "g6f6", "g5f5"};
    const Texts two_files{"g8f8", "g7f7", "g6f6", "c8d8", "c7d7"};
    EXPECT_EQ(spelt(kThreeSoldiers, three, Notation::Wxf), (Texts{"P+.4", "P3.4", "P-.4"}));
    EXPECT_EQ(spelt(kFourSoldiers, four, Notation::Wxf), (Texts{"++.4", "P+.4", "P-.4", "--.4"}));
    EXPECT_EQ(spelt(kFiveSoldiers, five, Notation::Wxf),
              (Texts{"++.4", "P+.4", "P3.4", "P-.4", "--.4"}));
    EXPECT_EQ(spelt(kTwoFiles, two_files, Notation::Wxf),
              (Texts{"3+.4", "33.4", "3-.4", "7+.6", "7-.6"}));
    EXPECT_EQ(spelt(kThreeSoldiers, three, Notation::Chinese),
              (Texts{"前兵平四", "中兵平四", "后兵平四"}));
    EXPECT_EQ(spelt(kTwoFiles, two_files, Notation::Chinese),
              (Texts{"一兵平四", "二兵平四", "三兵平四", "四兵平六", "五兵平六"}));
}

TEST(Notation, ReadsTheRivalSpellingsOfManySoldiers) {
    for (const char* text : {"P..4", ".P.4", "Pb.4", "2P.4", "23=4", "中兵平四", "二兵平四"}) {
        EXPECT_EQ(played(text, kThreeSoldiers), "g7f7") << text;
    }
    for (const char* text : {"Pe.6", "27=6", "-7.6", "后兵七平六", "后七平六", "P-.6"}) {
        EXPECT_EQ(played(text, kTwoFiles), "c7d7") << text;
    }
    EXPECT_EQ(played("33.4", kTwoFiles), "g7f7");
    EXPECT_EQ(played("33=4", kTwoFiles), "g6f6");
    EXPECT_EQ(played("33.3-.4", kTwoFiles), "g6f6");
    EXPECT_EQ(played("前兵平四", kFourSoldiers), "g8f8");
    EXPECT_EQ(played("后兵平四", kFiveSoldiers), "g5f5");
}

TEST(Notation, TakesTheFileAloneIfOnlyOnePieceCanMove) {
    EXPECT_EQ(played("炮二进四", kTwoCannons), "h5h9");
    EXPECT_EQ(played("P3+1", kTwoSoldiers), "g8g9");
}

TEST(Notation, ListsTheCandidatesOfAnAmbiguousMove) {
    EXPECT_EQ(played("炮二进二", kTwoCannons),
              "ambiguous move 炮二进二 at ply 1: it could be h2h4 (后炮进二) or h5h7 (前炮进二)");
    EXPECT_EQ(played("Ce2"), "ambiguous move Ce2 at ply 1: it could be b2e2 (C8.5) or h2e2 (C2.5)");
}

TEST(Notation, NamesThePlyAndTheCause) {
    EXPECT_EQ(played("h2e2 h9g7 e5e6"), "illegal move e5e6 at ply 3: there is no piece on e5");
    EXPECT_EQ(played("炮二平五 马8进8"),
              "illegal move 马8进8 at ply 2: no horse of Black's can make it");
    EXPECT_EQ(played("h2e2 hello"),
              "'hello' at ply 2 is not a move like h2e2, C2.5, Che2 or 炮二平五");
    EXPECT_EQ(played("h0g2 a9a10"), "illegal move a9a10 at ply 2: ranks run from 0 to 9 here");
    EXPECT_THROW((void)parse_move(Position::start(), "h2e2 h9g7"), InputError);
    EXPECT_THROW((void)parse_move(Position::start(), ""), InputError);
}

TEST(Notation, TellsACannonFromTheFileOfItsLetter) {
    constexpr std::string_view kFen = "3k5/9/9/9/6C2/2P6/9/9/9/4K4 w";
    EXPECT_EQ(played("Cc5", kFen), "g5c5");
    EXPECT_EQ(played("cc5", kFen), "c4c5");
    EXPECT_EQ(played("cc6 kd9 pc6", kFen).substr(0, 25), "illegal move pc6 at ply 3");
    EXPECT_EQ(played("cc6 kd9 ca6 kd10 pc6", kFen), "g5c5 d9d8 c5a5 d8d9 c4c5");
}

TEST(Notation, DoesNotGuessWhatASlipMeant) {
    EXPECT_EQ(played("a4a5"), "illegal move a4a5 at ply 1: there is no piece on a4");
    EXPECT_EQ(played("c2a2"), "illegal move c2a2 at ply 1: there is no piece on c2");
    EXPECT_TRUE(played("前炮平五").starts_with("illegal move"));
    EXPECT_TRUE(played("7747").starts_with("'7747' at ply 1 is not a move"));
}

TEST(Notation, ASoldiersCaptureNeedsNoFile) {
    EXPECT_EQ(played("1.e4 e5 2.xe5"), "e3e4 e6e5 e4e5");
}

TEST(Vietnamese, IsReadShortAndInWords) {
    EXPECT_EQ(played("1. P2-5M8.7 2. M2.3X9-8 3. X1-2 B7.1"), "h2e2 h9g7 h0g2 i9h9 i0h0 g6g5");
    EXPECT_EQ(played("V3.5 C3.1 S4.5 T7.5 Tg5-4 Tg. 1 P8/1 Tg/1"),
              "g0e2 c6c5 f0e1 g9e7 e0f0 e9e8 b2b1 e8e9");
    EXPECT_EQ(played("S4.5 S4.5 T5–4"), "f0e1 d9e8 e0f0");
    EXPECT_EQ(played("Pháo 2 bình 5 Mã 8 tấn 7 MÃ HAI TIẾN BA Tốt bảy tấn một"),
              "h2e2 h9g7 h0g2 g6g5");
    EXPECT_EQ(played("Pha\u0301o hai bi\u0300nh na\u0306m tướng tiến 1"), "h2e2 e9e8");
    EXPECT_EQ(played("binh 7 tan 1 tuong 3 tan 5 phao 2 binh 5 tuong 5 tien 1"),
              "c3c4 c9e7 h2e2 e9e8");
}

TEST(Vietnamese, NamesStackedPiecesByTheirPlace) {
    constexpr std::string_view kChariots = "3k5/9/9/9/7R1/9/9/7R1/9/4K4 w";
    for (const char* text : {"Xt-4", "Tiền xe bình 4", "Xe trước bình 4", "xe tien binh 4"}) {
        EXPECT_EQ(played(text, kChariots), "h5f5") << text;
    }
    for (const char* text : {"Xs/1", "Xe sau thoái 1", "Hậu xa lùi 1", "xe sau thoai mot"}) {
        EXPECT_EQ(played(text, kChariots), "h2h1") << text;
    }
    EXPECT_EQ(played("Pt.2", "3k5/9/1c7/9/9/1c7/9/9/9/4K4 b"), "b4b2");
    EXPECT_EQ(played("Bg-4", kThreeSoldiers), "g7f7");
    EXPECT_EQ(played("sĩ sáu tiến năm"), "d0e1");
    EXPECT_EQ(played("si sau tien nam"), "d0e1");
    EXPECT_EQ(spelt(kTwoFiles, {"g7f7", "c8d8"}, Notation::Vietnamese), (Texts{"Bg3-4", "Bt7-6"}));
    EXPECT_EQ(spelt(kFourSoldiers, {"g7f7"}, Notation::Vietnamese), Texts{"B23-4"});
}

TEST(Vietnamese, IsChosenOnceForAllTheMovesAndYieldsToWxf) {
    constexpr std::string_view kBoth = "3k5/9/9/9/7P1/9/9/7C1/9/4K4 w";
    EXPECT_EQ(played("C3.1"), "g3g4");
    EXPECT_EQ(played("C2.5"), "h2e2");
    EXPECT_EQ(played("P2.1", kBoth), "h5i5");
    EXPECT_EQ(played("P2.1 Tg4.1", kBoth), "h2h3 d9d8");
    EXPECT_TRUE(played("C2.5 H8+7 C3.1").starts_with("illegal move C3.1 at ply 3"));
    EXPECT_EQ(played("C2.5 H8+7 X1.1"),
              "'X1.1' at ply 3 is not WXF, as the game's other moves are");
}

TEST(Notation, RoundTripsEveryMoveOfRandomPositions) {
    for (const Position& position : test::random_positions(8, 150)) {
        expect_round_trips(position);
    }
}

TEST(Notation, RoundTripsSoldiersStackedInEveryWay) {
    Random random{8};
    for (int round = 0; round < 400; ++round) {
        chuhe::Setup setup = test::position_of("9/9/3k5/9/9/9/9/9/9/5K3 w").setup();
        const std::array files{static_cast<int>(random.below(3)),
                               6 + static_cast<int>(random.below(3))};
        for (int soldier = 0; soldier < 5; ++soldier) {
            const Square square{files[random.below(3) / 2], 5 + static_cast<int>(random.below(5))};
            if (square != Square{2, 7}) {
                setup.board[square] = Piece{Colour::Red, PieceType::Soldier};
            }
        }
        expect_round_trips(Position{round % 2 == 0 ? setup : setup.flipped()});
    }
}

}  // namespace
}  // namespace chuhe
