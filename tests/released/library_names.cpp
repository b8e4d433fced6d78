// Every public name of the released library. Most of the test is that this file compiles.

#include <chuhe/chuhe.h>

#include <concepts>
#include <iostream>
#include <type_traits>

namespace {

using namespace chuhe;
using std::optional;
using std::same_as;
using std::string;
using std::string_view;
using std::vector;
using std::chrono::milliseconds;

template <class Enum>
constexpr bool counts_from_zero(std::initializer_list<Enum> values) {
    int expected = 0;
    for (const Enum value : values) {
        if (static_cast<int>(value) != expected++) {
            return false;
        }
    }
    return true;
}

static_assert(counts_from_zero({Colour::Red, Colour::Black}));
static_assert(counts_from_zero({PieceType::General, PieceType::Advisor, PieceType::Elephant,
                                PieceType::Horse, PieceType::Chariot, PieceType::Cannon,
                                PieceType::Soldier}));
static_assert(counts_from_zero({Result::Ongoing, Result::RedWins, Result::BlackWins,
                                Result::Draw}));
static_assert(counts_from_zero({Reason::None, Reason::Checkmate, Reason::Stalemate,
                                Reason::PerpetualCheck, Reason::PerpetualChase, Reason::Repetition,
                                Reason::MoveLimit, Reason::InsufficientMaterial}));
static_assert(counts_from_zero({Notation::Iccs, Notation::Wxf, Notation::Chinese,
                                Notation::Traditional, Notation::Vietnamese}));
static_assert(counts_from_zero({Format::Pgn, Format::Xqf, Format::DhtmlXq}));

#define HAS(Struct, member, ...) static_assert(same_as<decltype(Struct::member), __VA_ARGS__>)
HAS(Piece, colour, Colour);
HAS(Piece, type, PieceType);
HAS(Square, file, int);
HAS(Square, rank, int);
HAS(Move, from, Square);
HAS(Move, to, Square);
HAS(Verdict, result, Result);
HAS(Verdict, reason, Reason);
HAS(Verdict, explanation, string);
HAS(Tag, name, string);
HAS(Tag, value, string);
HAS(WrittenRecord, bytes, string);
HAS(WrittenRecord, warnings, vector<string>);
HAS(TimeLeft, remaining, milliseconds);
HAS(TimeLeft, increment, milliseconds);
HAS(TimeLeft, moves_to_go, int);
HAS(Limits, depth, optional<int>);
HAS(Limits, nodes, optional<std::uint64_t>);
HAS(Limits, move_time, optional<milliseconds>);
HAS(Limits, clock, optional<TimeLeft>);
HAS(Variation, score, int);
HAS(Variation, mate, optional<int>);
HAS(Variation, moves, vector<Move>);
HAS(Report, depth, int);
HAS(Report, nodes, std::uint64_t);
HAS(Report, elapsed, std::chrono::microseconds);
HAS(Report, lines, vector<Variation>);

// Members keep their order, for code that lists their values.
static_assert(Square{1, 2}.file == 1 && Move{{1, 2}, {3, 4}}.to.rank == 4);
static_assert(Piece{Colour::Black, PieceType::Horse}.type == PieceType::Horse);
static_assert(TimeLeft{milliseconds{1}, milliseconds{2}, 3}.increment == milliseconds{2});

static_assert(std::regular<Piece> && std::regular<Square> && std::regular<Move>);
static_assert(std::regular<Tag> && std::regular<Position> && std::semiregular<Game>);
static_assert(std::copyable<Record> && std::movable<RecordReader> && std::movable<Engine>);
static_assert(std::derived_from<InputError, std::runtime_error>);
static_assert(std::constructible_from<Game, Position> && std::constructible_from<Record, Game>);
static_assert(std::constructible_from<RecordReader, std::istream&>);
static_assert(std::constructible_from<RecordReader, std::istream&, string_view>);

template <class T>
const T& some();
template <class T>
T& changing();

// Calls are pinned, and not addresses, so a function may gain a parameter that has a default.
#define GIVES(call, ...) static_assert(same_as<decltype(call), __VA_ARGS__>)
GIVES(version(), string_view);
GIVES(Move::parse(string_view{}), Move);
GIVES(some<Move>().text(), string);
GIVES(some<Verdict>().is_over(), bool);
GIVES(some<Report>().best_move(), optional<Move>);
GIVES((Verdict{Result{}, Reason{}, string{}}), Verdict);
GIVES((Tag{.name = {}, .value = {}}), Tag);
GIVES((WrittenRecord{string{}, vector<string>{}}), WrittenRecord);
GIVES((Limits{.depth = 1, .nodes = 1, .move_time = {}, .clock = {}}), Limits);
GIVES((Variation{.score = 1, .mate = 1, .moves = {}}), Variation);
GIVES((Report{.depth = 1, .nodes = 1, .elapsed = {}, .lines = {}}), Report);

GIVES(Position::from_fen(string_view{}), Position);
GIVES(some<Position>().fen(), string);
GIVES(some<Position>().side_to_move(), Colour);
GIVES(some<Position>().at(Square{}), optional<Piece>);
GIVES(some<Position>().in_check(), bool);
GIVES(some<Position>().legal_moves(), vector<Move>);
GIVES(some<Position>().is_legal(Move{}), bool);
GIVES(some<Position>().after(Move{}), Position);
GIVES(some<Position>().parse_move(string_view{}), Move);
GIVES(some<Position>().move_text(Move{}, Notation::Wxf), string);
GIVES(some<Position>().perft(1), std::uint64_t);

GIVES(Game::from_fen(string_view{}), Game);
GIVES(changing<Game>().play(Move{}), void);
GIVES(changing<Game>().play(string_view{}), void);
GIVES(changing<Game>().undo(), void);
GIVES(some<Game>().position(), Position);
GIVES(some<Game>().moves(), vector<Move>);
GIVES(some<Game>().fen(), string);
GIVES(some<Game>().start_fen(), string);
GIVES(some<Game>().verdict(), Verdict);

GIVES(some<Record>().game(), Game);
GIVES(some<Record>().result(), Result);
GIVES(changing<Record>().set_result(Result::Draw), void);
GIVES(some<Record>().tags(), vector<Tag>);
GIVES(some<Record>().tag(string_view{}), string);
GIVES(changing<Record>().set_tag(string_view{}, string_view{}), void);
GIVES(some<Record>().comment(std::size_t{}), string);
GIVES(changing<Record>().set_comment(std::size_t{}, string_view{}), void);
GIVES(some<Record>().write(Format::Pgn), WrittenRecord);
GIVES(some<Record>().write(Format::Pgn, Notation::Wxf), WrittenRecord);
GIVES(changing<RecordReader>().next(), optional<Record>);
GIVES(some<RecordReader>().warnings(), vector<string>);

using OnProgress = std::function<void(const Report&)>;
GIVES(changing<Engine>().new_game(), void);
GIVES(changing<Engine>().search(some<Game>(), Limits{}), Report);
GIVES(changing<Engine>().search(some<Game>(), Limits{}, OnProgress{}), Report);
GIVES(changing<Engine>().search(some<Game>(), Limits{}, OnProgress{}, std::stop_token{}), Report);
GIVES(some<Engine>().evaluate(some<Position>()), int);

// What release 0.1.0 added to commit ee5019a.
HAS(Report, remarks, vector<string>);
HAS(RecordedMove, parent, optional<std::size_t>);
HAS(RecordedMove, move, Move);
HAS(RecordedMove, comment, string);
HAS(RecordedMove, preface, string);
HAS(RecordedMove, marks, vector<int>);
static_assert(std::regular<RecordedMove> && std::regular<Verdict>);
GIVES((RecordedMove{.parent = 1, .move = {}, .comment = {}, .preface = {}, .marks = {}}),
      RecordedMove);
GIVES(some<Position>().hash(), std::uint64_t);
GIVES(some<Game>().legal_moves(), vector<Move>);
GIVES(some<Game>().svg(), string);
GIVES(some<Game>().svg(Colour::Black), string);
GIVES(some<Record>().tree(), vector<RecordedMove>);
GIVES(changing<Record>().set_tree(some<vector<RecordedMove>>()), void);

static_assert(Batch::kActions == 2086 && Batch::kPlanes == 15 && Batch::kObservationSize == 1350);
static_assert(std::movable<Batch> && std::constructible_from<Batch, std::size_t>);
static_assert(std::constructible_from<Batch, std::size_t, Game>);
GIVES(Batch::action_of(Move{}), int);
GIVES(Batch::move_of(std::int64_t{}), Move);
GIVES(some<Batch>().size(), std::size_t);
GIVES(some<Batch>().game(std::size_t{}), Game);
GIVES(changing<Batch>().reset(), void);
GIVES(changing<Batch>().step(std::span<const std::int64_t>{}, std::span<float>{},
                             std::span<bool>{}),
      void);
GIVES(some<Batch>().observe(std::span<std::uint8_t>{}, std::span<bool>{}), void);

}  // namespace

int main() try {
    Engine engine;
    for (const auto& [name, value] :
         std::initializer_list<std::pair<string_view, string_view>>{{"Threads", "1"},
                                                                    {"Hash", "1"},
                                                                    {"Clear Hash", ""},
                                                                    {"MultiPV", "2"},
                                                                    {"Move Overhead", "5"},
                                                                    {"Skill Level", "3"},
                                                                    {"Seed", "7"},
                                                                    {"Eval", "psqt"},
                                                                    {"EvalFile", ""},
                                                                    {"Algorithm", "minimax"},
                                                                    {"OwnBook", "false"},
                                                                    {"BookFile", ""},
                                                                    {"TablebasePath", ""}}) {
        engine.set_option(name, value);
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
