#include "tests/engine/protocol/local_session.h"
#include "tests/search/mating.h"
#include "tests/support/positions.h"
#include "tests/tools/tablebase/tables.h"

namespace chuhe::test {
namespace {

class Probing : public WithTables {
protected:
    void SetUp() override {
        WithTables::SetUp();
        if (!IsSkipped()) {
            tables_ = generate({"KNKA", "KNKB"});
            engine_.use_tablebases(tables_);
        }
    }

    tablebase::SharedTablebases tables_;
    Engine engine_;
};

TEST_F(Probing, GivesTheExactMateAtAnyDepthAndPlaysItOut) {
    Game game = Game::from_fen(kHorseWins);
    engine_.set_option("Threads", "3");
    for (const Limits& limits : {Limits{.depth = 1}, Limits{.depth = 30}, Limits{}}) {
        const Report report = engine_.search(game, limits);
        EXPECT_EQ(report.score(), Score::mate_in(33));
        EXPECT_TRUE(mates_in(17, game.position(), report.lines[0].moves));
        EXPECT_GT(report.tablebase_hits, 0U);
    }
    while (!game.verdict().is_over()) {
        game.play(engine_.search(game, {.nodes = 1}).best_move());
    }
    EXPECT_EQ(game.verdict().result, Result::RedWins);
    EXPECT_EQ(game.moves().size(), 33U);
}

TEST_F(Probing, ScoresADrawAsZeroAndGivesNothingAway) {
    Game game = Game::from_fen("2b1k4/9/9/9/9/4N4/9/9/9/4K4 w");
    while (game.moves().size() < 12 && !game.verdict().is_over()) {
        const Report report = engine_.search(game, {.depth = 4});
        EXPECT_EQ(report.score(), Score::draw());
        game.play(report.best_move());
    }
    EXPECT_EQ(game.position().occupied().count(), 4);
}

TEST_F(Probing, SeesATableThroughACapture) {
    // Taking the soldier leaves a horse against an advisor.
    const Game game = Game::from_fen("3ak4/9/9/9/9/4N4/2p6/9/9/5K3 w");
    const Report report = engine_.search(game, {.depth = 2});
    EXPECT_EQ(report.best_move(), move_of("e4c3"));
    EXPECT_TRUE(mates_in(report.score().moves_to_mate().value_or(0), game.position(),
                         report.lines[0].moves));
}

TEST_F(Probing, ClaimsNoMateThatTheLimitWouldCutOff) {
    const std::string bare = "9/4k4/9/9/9/9/9/9/9/5K2N w - - ";
    const auto score_at = [&](int clock) {
        return engine_.search(Game::from_fen(bare + std::to_string(clock) + " 90"), {.depth = 14})
            .score();
    };
    EXPECT_EQ(score_at(107), Score::mate_in(13));
    EXPECT_FALSE(score_at(108).is_decisive());
    EXPECT_EQ(score_at(117), Score::draw());

    // Here the limit allows less than the whole mate, but enough for the capture on the way.
    Game game = Game::from_fen(kHorseWins + " - - 90 90");
    while (!game.verdict().is_over()) {
        game.play(engine_.search(game, {.depth = 8}).best_move());
    }
    EXPECT_EQ(game.verdict().result, Result::RedWins);
}

TEST_F(Probing, PlaysOutALossNearTheLimit) {
    // The search proves these losses by moves that fail low, and so have no line of their own.
    for (const char* const fen :
         {"5a3/9/5k3/2N6/9/9/9/9/4K4/9 b - - 100 90", "5a3/7N1/5k3/9/9/9/9/4K4/9/9 b - - 103 90",
          "9/4ak3/9/9/7N1/9/9/4K4/9/9 b - - 99 90", "3k5/9/3a5/9/2N6/9/9/5K3/9/9 b - - 98 90"}) {
        int mates = 0;
        engine_.new_game();
        engine_.search(
            Game::from_fen(fen), {.depth = 16, .nodes = 20'000}, [&](const Report& report) {
                if (report.score().is_mate()) {
                    ++mates;
                    Game game = Game::from_fen(fen);
                    for (const Move move : report.lines[0].moves) {
                        ASSERT_FALSE(game.verdict().is_over()) << fen;
                        game.play(move);
                    }
                    EXPECT_EQ(game.verdict().result, Result::RedWins) << fen;
                    EXPECT_LE(std::ssize(game.moves()), report.score().plies_to_mate()) << fen;
                }
            });
        EXPECT_GT(mates, 0) << fen;
    }
}

TEST_F(Probing, ClaimsNoMateThroughAThirdOccurrence) {
    // Red has twice been where the shortest way leads, and turned back.
    const std::vector<Move> line = tables_->line(position_of(kHorseWins));
    const auto back = [](Move move) { return Move{move.to(), move.from()}; };
    Game game = Game::from_fen(kHorseWins);
    for (const Move move :
         {line[0], line[1], back(line[0]), back(line[1]), line[0], line[1], back(line[0])}) {
        game.play(move);
    }
    const Report report = engine_.search(game, {.depth = 4});
    EXPECT_EQ(report.score(), Score::draw());

    game.undo();
    const Report winning = engine_.search(game, {.depth = 4});
    ASSERT_TRUE(winning.score().is_mate());
    for (const Move move : winning.lines[0].moves) {
        ASSERT_FALSE(game.verdict().is_over());
        game.play(move);
    }
    EXPECT_EQ(game.verdict().result, Result::RedWins);
}

TEST_F(Probing, ServesTheProtocols) {
    folder_.write("KRK.ctb", "junk");
    LocalSession gui;
    EXPECT_EQ(count_holding(gui.said_to("setoption name TablebasePath value " + path_), "KRK.ctb"),
              1);
    const Lines lines =
        gui.exchange("position fen " + kHorseWins + "\ngo movetime 60000", "bestmove");
    EXPECT_EQ(word_after(lines[0], "mate"), "17");
    EXPECT_GT(std::stoi(word_after(lines[0], "tbhits")), 0);
    const Lines without =
        gui.exchange("setoption name TablebasePath value <empty>\ngo depth 1", "bestmove");
    EXPECT_EQ(word_after(without[0], "tbhits"), "0");
    EXPECT_EQ(count_holding(gui.said_to("setoption name TablebasePath value /no/such"), "/no/such"),
              1);
}

TEST_F(Probing, ServesSolveAndAnnotate) {
    const Arguments with{"--tablebases", path_};
    const auto solved = document_of(Arguments{"solve", "--fen", kHorseWins} + with);
    EXPECT_EQ(solved.at("mate"), 17);
    EXPECT_EQ(solved.at("shortest"), true);
    EXPECT_EQ(solved.at("first_moves").at(0), solved.at("pv").at(0));
    EXPECT_EQ(
        document_of(Arguments{"solve", "--fen", kHorseWins, "--max-moves", "16"} + with)["status"],
        "no_mate");

    folder_.write(".game.pgn", "[FEN \"3k5/9/5N3/9/2b6/9/9/9/4K4/9 w\"]\n1. f7h6");
    const auto review =
        document_of(Arguments{"annotate", folder_ / ".game.pgn", "--depth", "1"} + with);
    EXPECT_EQ(review["games"][0]["moves"][0]["best_mate"], 5);
    EXPECT_EQ(review["games"][0]["moves"][0]["verdict"], "blunder");
}

}  // namespace
}  // namespace chuhe::test
