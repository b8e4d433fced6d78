#include <chuhe/chuhe.h>
#include <gmock/gmock.h>

#include <array>
#include <latch>
#include <sstream>
#include <thread>
#include <tuple>

#if __has_include("bitboard/position.h")
#error "A user of the library must not see the inner headers"
#endif

namespace {

using namespace chuhe;
using namespace std::chrono_literals;
using testing::HasSubstr;

constexpr std::string_view kMateInOne = "3k5/R8/9/9/9/9/9/9/9/1R2K4 w - - 7 30";

/// Not the shared matcher: these tests see only the public headers.
auto is_refused(const char* cause) {
    return testing::ThrowsMessage<InputError>(HasSubstr(cause));
}

Record read_one(const std::string& bytes) {
    std::istringstream input{bytes};
    return RecordReader{input}.next().value();
}

TEST(LibraryRecord, ATreeIsReplacedWholeOrNotAtAll) {
    Record record = read_one("[Red \"Hu\"]\n\n1. h2e2 h9g7 (1... h7e7! {same side}) 1-0");
    std::vector<RecordedMove> tree = record.tree();
    ASSERT_EQ(tree.size(), 3U);
    EXPECT_EQ(tree[2], (RecordedMove{0, Move::parse("h7e7"), "same side", "", {1}}));
    std::swap(tree[1], tree[2]);
    record.set_tree(tree);
    EXPECT_EQ(record.comment(2), "same side");
    EXPECT_EQ(record.tag("Red"), "Hu");
    EXPECT_THAT([&] { record.set_tree({{0, Move::parse("h2e2")}}); }, is_refused("parent"));
    EXPECT_THAT([&] { record.set_tree({{{}, Move::parse("h9g7")}}); }, is_refused("h9g7"));
    EXPECT_EQ(record.tree(), tree);
}

TEST(LibraryBatch, RewardsAMateAndChecksTheSizesOfItsSpans) {
    const Game start = Game::from_fen(kMateInOne);
    Batch batch{1, start};
    const std::array<std::int64_t, 1> mate{Batch::action_of(Move::parse("b0d0"))};
    std::array<float, 1> rewards{};
    std::array<bool, 1> ended{};
    EXPECT_THAT([&] { batch.step(mate, {}, ended); }, is_refused("1 rewards"));
    EXPECT_THAT([&] { batch.observe({}, ended); }, is_refused("1350 bytes"));
    batch.step(mate, rewards, ended);
    EXPECT_EQ(rewards[0], 1);
    EXPECT_TRUE(ended[0]);
    EXPECT_EQ(batch.game(0).fen(), start.fen());
}

TEST(LibraryPosition, ShowsTheBoard) {
    const Position start;
    constexpr std::array kBackRank{PieceType::Chariot, PieceType::Horse, PieceType::Elephant,
                                   PieceType::Advisor, PieceType::General};
    int file = 0;
    for (const PieceType type : kBackRank) {
        EXPECT_EQ(start.at({file++, 0}), (Piece{Colour::Red, type}));
    }
    EXPECT_EQ(start.at({7, 7}), (Piece{Colour::Black, PieceType::Cannon}));
    EXPECT_EQ(start.at({8, 6}), (Piece{Colour::Black, PieceType::Soldier}));
    EXPECT_EQ(start.at({4, 4}), std::nullopt);
    EXPECT_EQ(Position::from_fen(start.fen()), start);
}

TEST(LibraryPosition, ItsMovesAgreeWithPerft) {
    const Position start;
    std::uint64_t nodes = 0;
    for (const Move move : start.legal_moves()) {
        EXPECT_TRUE(start.is_legal(move));
        EXPECT_EQ(start.after(move).side_to_move(), Colour::Black);
        nodes += start.after(move).perft(2);
    }
    EXPECT_EQ(nodes, 79'666U);
    EXPECT_EQ(start.perft(0), 1U);
    EXPECT_EQ(start, Position{});
}

TEST(LibraryPosition, ReadsAndWritesEachNotation) {
    const Position start;
    const Move move{.from = {7, 2}, .to = {4, 2}};
    EXPECT_EQ(Move::parse("h2e2"), move);
    EXPECT_EQ(move.text(), "h2e2");
    EXPECT_EQ(start.move_text(move, Notation::Wxf), "C2.5");
    EXPECT_EQ(start.parse_move("炮二平五"), move);
    EXPECT_EQ(start.move_text(Move::parse("h0g2"), Notation::Chinese), "马二进三");
    EXPECT_THAT(start.move_text(Move::parse("h0g2"), Notation::Traditional), HasSubstr("進"));
}

TEST(LibraryPosition, RefusesBadInputWithThePublicError) {
    const Position start;
    const Move illegal = Move::parse("a0a5");
    const Move outside{.from = {0, 0}, .to = {-1, 10}};
    EXPECT_FALSE(start.is_legal(illegal));
    EXPECT_FALSE(start.is_legal(outside));
    EXPECT_FALSE(start.is_legal({}));
    EXPECT_THAT([&] { std::ignore = start.after(illegal); }, is_refused("cannot go to a5"));
    EXPECT_THAT([&] { std::ignore = start.after(outside); }, is_refused("no point"));
    EXPECT_THAT([&] { std::ignore = start.at({9, 0}); }, is_refused("no point"));
    EXPECT_THAT([&] { std::ignore = start.perft(-1); }, is_refused("from 0 to 20"));
    EXPECT_THAT([&] { std::ignore = start.perft(21); }, is_refused("from 0 to 20"));
    EXPECT_THROW(std::ignore = start.move_text(illegal, Notation::Wxf), InputError);
    EXPECT_THROW(std::ignore = start.parse_move("车一进九"), InputError);
    EXPECT_THROW(std::ignore = Move::parse("z9z9"), InputError);
    EXPECT_THROW(std::ignore = Position::from_fen("9/9/9/9/9/9/9/9/9/9 w"), InputError);
}

TEST(LibraryGame, GivesVerdicts) {
    Game game = Game::from_fen(kMateInOne);
    EXPECT_EQ(game.fen(), kMateInOne);
    EXPECT_FALSE(game.verdict().is_over());
    game.play(Move::parse("b0b9"));
    EXPECT_TRUE(game.position().in_check());
    EXPECT_EQ(game.verdict().result, Result::RedWins);
    EXPECT_EQ(game.verdict().reason, Reason::Checkmate);
    EXPECT_EQ(game.start_fen(), kMateInOne);

    Game shuffle;
    shuffle.play("h0g2 h9g7 g2h0 g7h9 h0g2 h9g7 g2h0 g7h9");
    EXPECT_EQ(shuffle.verdict().result, Result::Draw);
    EXPECT_EQ(shuffle.verdict().reason, Reason::Repetition);
}

TEST(LibraryGame, IsAValueThatBadInputLeavesAlone) {
    Game game{Position{}};
    game.play("h2e2");
    Game copy;
    copy = game;
    EXPECT_THAT([&] { game.play("h9g7 a0a5"); }, is_refused("ply 3"));
    EXPECT_EQ(game.moves(), std::vector{Move::parse("h2e2")});
    game.undo();
    EXPECT_THROW(game.undo(), InputError);
    EXPECT_EQ(copy.moves().size(), 1U);
}

TEST(LibraryRecord, SurvivesEachFormat) {
    Game game = Game::from_fen(kMateInOne);
    game.play("b0b9");
    Record record{game};
    record.set_tag("Red", "楚霸王");
    record.set_comment(1, "绝杀");
    for (const Format format : {Format::Pgn, Format::Xqf, Format::DhtmlXq}) {
        const Record read = read_one(record.write(format, Notation::Chinese).bytes);
        EXPECT_EQ(read.game().position(), game.position());
        EXPECT_EQ(read.game().moves(), game.moves());
        EXPECT_EQ(read.result(), Result::RedWins);
        EXPECT_EQ(read.tag("red"), "楚霸王");
        EXPECT_THAT(read.tags(), testing::Contains(Tag{"Red", "楚霸王"}));
        EXPECT_EQ(read.comment(1), "绝杀");
    }
}

TEST(LibraryRecord, KeepsVariations) {
    const Record record = read_one("[Event \"x\"]\n\n1. h2e2 (1. c3c4) h9g7 *\n");
    EXPECT_THAT(record.write(Format::Pgn, Notation::Wxf).bytes, HasSubstr("P7+1"));
}

TEST(LibraryRecord, RefusesWhatCouldNotBeReadBack) {
    Record record{Game{}};
    for (const char* const name : {"", "two words", "a\"b", "a \"\"]", "fen", "Result"}) {
        EXPECT_THROW(record.set_tag(name, "x"), InputError) << name;
    }
    EXPECT_THAT([&] { record.set_tag("Red", "\xB3\xFE"); }, is_refused("not UTF-8"));
    EXPECT_THAT([&] { record.set_comment(1, "x"); }, is_refused("no ply 1"));
    EXPECT_TRUE(record.tags().empty());
}

TEST(LibraryRecord, ReadingGoesOnAfterABadGame) {
    std::istringstream input{"[Event \"a\"]\n\n1. h2e2 a9a0 *\n\n[Event \"b\"]\n\n1. h2e2 *\n"};
    RecordReader reader{input, "two.pgn"};
    EXPECT_THAT([&] { std::ignore = reader.next(); }, is_refused("two.pgn"));
    EXPECT_EQ(reader.next().value().tag("Event"), "b");
    EXPECT_FALSE(reader.next());
}

TEST(LibraryEngine, ReportsEachIterationAndEachLine) {
    Engine engine;
    engine.set_option("MultiPV", "3");
    std::vector<int> depths;
    const Report report = engine.search(
        Game{}, {.depth = 3}, [&depths](const Report& step) { depths.push_back(step.depth); });
    EXPECT_EQ(depths, (std::vector{1, 2, 3}));
    EXPECT_EQ(report.lines.size(), 3U);
    EXPECT_TRUE(Position{}.is_legal(report.best_move().value()));
}

TEST(LibraryEngine, FindsAMateAndThenNoMove) {
    Engine engine;
    Game game = Game::from_fen(kMateInOne);
    EXPECT_GT(engine.evaluate(game.position()), 0);
    const Report report = engine.search(game, {.depth = 4, .move_time = 1h});
    EXPECT_EQ(report.lines.at(0).mate, 1);
    game.play(report.best_move().value());
    EXPECT_EQ(engine.search(game, {.depth = 4}).best_move(), std::nullopt);
}

TEST(LibraryEngine, StopsFromAnotherThread) {
    Engine engine;
    engine.set_option("Threads", "2");
    std::latch searching{1};
    Report report;
    std::jthread thread{[&](const std::stop_token& stop) {
        const auto on_progress = [&searching](const Report& step) {
            if (step.depth == 2) {
                searching.count_down();
            }
        };
        report = engine.search(Game{}, {.move_time = std::chrono::milliseconds::max()}, on_progress,
                               stop);
    }};
    searching.wait();
    thread.request_stop();
    thread.join();
    EXPECT_TRUE(report.best_move());
}

TEST(LibraryEngine, AStopBeforeTheSearchStillGivesAMove) {
    const std::stop_source source;
    source.request_stop();
    EXPECT_TRUE(Engine{}.search(Game{}, {}, {}, source.get_token()).best_move());
}

TEST(LibraryEngine, AnExceptionFromTheCallbackReachesTheCaller) {
    Engine engine;
    const auto fail = [](const Report&) { throw std::logic_error{"mine"}; };
    EXPECT_THROW(engine.search(Game{}, {}, fail), std::logic_error);
    EXPECT_EQ(engine.search(Game{}, {.depth = 2}).depth, 2);
}

TEST(LibraryEngine, RefusesBadSettings) {
    Engine engine;
    EXPECT_THAT([&] { engine.set_option("Speed", "1"); }, is_refused("no option"));
    EXPECT_THAT([&] { engine.search(Game{}, {.depth = 0}); }, is_refused("depth"));
    EXPECT_THAT([&] { engine.search(Game{}, {.move_time = -1ms}); }, is_refused("negative"));
}

}  // namespace
