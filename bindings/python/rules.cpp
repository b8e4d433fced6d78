#include <array>
#include <functional>

#include "bindings/python/bindings.h"

namespace chuhe::python {
namespace {

constexpr int kFileCount = 9;
constexpr int kRankCount = 10;

std::string name_of(Square square) {
    return {static_cast<char>('a' + square.file), static_cast<char>('0' + square.rank)};
}

char letter_of(Piece piece) {
    const std::string_view letters = piece.colour == Colour::Red ? "KABNRCP" : "kabnrcp";
    return letters[static_cast<std::size_t>(piece.type)];
}

using MoveOrText = std::variant<Move, std::string_view>;

Move move_in(const Position& position, const MoveOrText& given) {
    const auto* const text = std::get_if<std::string_view>(&given);
    return text != nullptr ? position.parse_move(*text) : std::get<Move>(given);
}

std::string drawing_of(const Position& position) {
    std::string drawing;
    for (int rank = kRankCount - 1; rank >= 0; --rank) {
        for (int file = 0; file < kFileCount; ++file) {
            const std::optional<Piece> piece = position.at({file, rank});
            drawing += piece ? letter_of(*piece) : '.';
            drawing += file + 1 < kFileCount ? ' ' : '\n';
        }
    }
    drawing.pop_back();
    return drawing;
}

nb::typed<nb::dict, std::string, Piece> pieces_of(const Position& position) {
    nb::dict pieces;
    for (int number = 0; number < kFileCount * kRankCount; ++number) {
        const Square square{number % kFileCount, number / kFileCount};
        if (const std::optional<Piece> piece = position.at(square)) {
            pieces[name_of(square).c_str()] = *piece;
        }
    }
    return pieces;
}

std::uint64_t interruptible_perft(const Position& position, int depth, ReleasedGil& gil) {
    constexpr int kQuickDepth = 4;
    constexpr int kDeepest = 20;
    if (depth <= kQuickDepth || depth > kDeepest) {
        return position.perft(depth);
    }
    std::uint64_t nodes = 0;
    for (const Move move : position.legal_moves()) {
        nodes += interruptible_perft(position.after(move), depth - 1, gil);
        gil.heed_signals();
    }
    return nodes;
}

/// `arguments` gives what the constructor takes to make an equal object, for pickle and for repr().
template <class T>
void made_from(nb::class_<T>& type, auto arguments) {
    type.def("__reduce__",
             [arguments](const T& self) { return nb::make_tuple(nb::type<T>(), arguments(self)); });
    type.def("__repr__", [arguments](const T& self) {
        const nb::object each = nb::builtins()["map"](nb::builtins()["repr"], arguments(self));
        return nb::str("{}({})").format(nb::type<T>().attr("__name__"),
                                        nb::str(", ").attr("join")(each));
    });
}

/// `members` are in the order of the enumerators.
template <class Enum>
void bind_enum(nb::module_& module, const char* name, std::initializer_list<const char*> members) {
    nb::enum_<Enum> type{module, name};
    for (int value = 0; const char* const member : members) {
        type.value(member, static_cast<Enum>(value++));
    }
}

void bind_enums(nb::module_& module) {
    bind_enum<Colour>(module, "Colour", {"RED", "BLACK"});
    bind_enum<PieceType>(
        module, "PieceType",
        {"GENERAL", "ADVISOR", "ELEPHANT", "HORSE", "CHARIOT", "CANNON", "SOLDIER"});
    bind_enum<Result>(module, "Result", {"ONGOING", "RED_WINS", "BLACK_WINS", "DRAW"});
    bind_enum<Reason>(module, "Reason",
                      {"NONE", "CHECKMATE", "STALEMATE", "PERPETUAL_CHECK", "PERPETUAL_CHASE",
                       "REPETITION", "MOVE_LIMIT", "INSUFFICIENT_MATERIAL"});
    bind_enum<Notation>(module, "Notation",
                        {"ICCS", "WXF", "CHINESE", "TRADITIONAL", "VIETNAMESE"});
    bind_enum<Format>(module, "Format", {"PGN", "XQF", "DHTMLXQ"});
}

void bind_values(nb::module_& module) {
    nb::class_<Move> move{module, "Move", "From one point to another, such as Move('h2e2')."};
    move.def(
            "__init__",
            [](Move* self, std::string_view iccs) { new (self) Move{Move::parse(iccs)}; }, "iccs"_a)
        .def_static("from_action", &Batch::move_of, "action"_a,
                    nb::sig("def from_action(action: typing.SupportsIndex) -> Move"))
        .def_prop_ro("action", &Batch::action_of)
        .def_prop_ro("from_square", [](Move self) { return name_of(self.from); })
        .def_prop_ro("to_square", [](Move self) { return name_of(self.to); })
        .def("__str__", &Move::text)
        .def("__eq__", &Move::operator==, nb::is_operator())
        .def("__hash__", [](Move self) { return std::hash<std::string>{}(self.text()); });
    made_from(move, [](Move self) { return nb::make_tuple(self.text()); });

    nb::class_<Piece> piece{module, "Piece", "A colour and a type. As text it is its FEN letter."};
    piece.def(nb::init<Colour, PieceType>(), "colour"_a, "type"_a)
        .def_ro("colour", &Piece::colour)
        .def_ro("type", &Piece::type)
        .def("__str__", &letter_of)
        .def("__eq__", &Piece::operator==, nb::is_operator())
        .def("__hash__", [](Piece self) { return int{letter_of(self)}; });
    made_from(piece, [](Piece self) { return nb::make_tuple(self.colour, self.type); });

    nb::class_<Verdict> verdict{module, "Verdict", "How a game stands, and why."};
    verdict.def(nb::init<Result, Reason, std::string>(), "result"_a, "reason"_a, "explanation"_a)
        .def_ro("result", &Verdict::result)
        .def_ro("reason", &Verdict::reason)
        .def_ro("explanation", &Verdict::explanation)
        .def("__str__", [](const Verdict& self) { return self.explanation; })
        .def("__eq__", &Verdict::operator==, nb::is_operator())
        .def("__hash__",
             [](const Verdict& self) { return std::hash<std::string>{}(self.explanation); });
    made_from(verdict, [](const Verdict& self) {
        return nb::make_tuple(self.result, self.reason, self.explanation);
    });
}

void bind_position(nb::module_& module) {
    nb::class_<Position> type{module, "Position",
                              "The pieces and the side to move. It never changes."};
    type.def(
            "__init__",
            [](Position* self, std::string_view fen) {
                new (self) Position{Position::from_fen(fen)};
            },
            "fen"_a = Position{}.fen())
        .def_prop_ro("fen", &Position::fen)
        .def_prop_ro("turn", &Position::side_to_move)
        .def_prop_ro("in_check", &Position::in_check)
        .def("pieces", &pieces_of)
        .def("legal_moves", [](const Position& self) { return list_of(self.legal_moves()); })
        .def(
            "after",
            [](const Position& self, const MoveOrText& move) {
                return self.after(move_in(self, move));
            },
            "move"_a)
        .def("parse_move", &Position::parse_move, "text"_a)
        .def("move_text", &Position::move_text, "move"_a, "notation"_a)
        .def(
            "perft",
            [](const Position& self, int depth) {
                ReleasedGil gil;
                return interruptible_perft(self, depth, gil);
            },
            "depth"_a)
        .def("__str__", &drawing_of)
        .def("_repr_svg_", [](const Position& self) { return Game{self}.svg(); })
        .def("__eq__", &Position::operator==, nb::is_operator())
        .def("__hash__", &Position::hash);
    made_from(type, [](const Position& self) { return nb::make_tuple(self.fen()); });
}

using Moves = std::variant<Move, std::string_view, std::vector<std::variant<Move, std::string>>>;

/// Plays all of them, or, on an error, none.
void play_in(Game& game, const Moves& moves) {
    std::visit(
        [&game](const auto& given) {
            if constexpr (requires { game.play(given); }) {
                game.play(given);
            } else {
                Game longer = game;
                for (const auto& move : given) {
                    std::visit([&longer](const auto& one) { longer.play(one); }, move);
                }
                game = std::move(longer);
            }
        },
        moves);
}

void bind_game(nb::module_& module) {
    using Start = std::variant<Position, std::string_view>;
    const auto create = [](Game* self, const Start& start, const Moves& moves) {
        const auto* const fen = std::get_if<std::string_view>(&start);
        Game game = fen != nullptr ? Game::from_fen(*fen) : Game{std::get<Position>(start)};
        play_in(game, moves);
        new (self) Game{std::move(game)};
    };
    const auto undo = [](Game& self) {
        const std::vector<Move> moves = self.moves();
        self.undo();
        return moves.back();
    };
    const auto are_equal = [](const Game& self, const Game& other) {
        return self.start_fen() == other.start_fen() && self.moves() == other.moves();
    };
    nb::class_<Game> type{module, "Game",
                          "A start and the moves played from it, with the referee's verdict."};
    type.def("__init__", create, "start"_a = Position{}.fen(), "moves"_a = "")
        .def("play", &play_in, "move"_a)
        .def("undo", undo)
        .def("legal_moves", [](const Game& self) { return list_of(self.legal_moves()); })
        .def("copy", [](const Game& self) { return self; })
        .def("svg", &Game::svg, "at_bottom"_a = Colour::Red)
        .def_prop_ro("position", &Game::position)
        .def_prop_ro("turn", [](const Game& self) { return self.position().side_to_move(); })
        .def_prop_ro("moves", [](const Game& self) { return list_of(self.moves()); })
        .def_prop_ro("fen", &Game::fen)
        .def_prop_ro("start_fen", &Game::start_fen)
        .def_prop_ro("verdict", &Game::verdict)
        .def_prop_ro("is_over", [](const Game& self) { return self.verdict().is_over(); })
        .def("__iter__",
             [](const Game& self) -> nb::typed<nb::iterator, Move> {
                 return nb::iter(list_of(self.moves()));
             })
        .def("__str__", [](const Game& self) { return drawing_of(self.position()); })
        .def("_repr_svg_", [](const Game& self) { return self.svg(); })
        .def("__eq__", are_equal, nb::is_operator());
    type.attr("__hash__") = nb::none();
    made_from(type, [](const Game& self) {
        std::string moves;
        for (const Move move : self.moves()) {
            moves += (moves.empty() ? "" : " ") + move.text();
        }
        return nb::make_tuple(self.start_fen(), moves);
    });
}

}  // namespace

MoveList list_of(const std::vector<Move>& moves) {
    static std::array<nb::handle, Batch::kActions> shared;
    nb::list list;
    for (const Move move : moves) {
        nb::handle& object = shared[static_cast<std::size_t>(Batch::action_of(move))];
        if (!object) {
            object = nb::cast(move).release();
        }
        list.append(object);
    }
    return list;
}

void bind_rules(nb::module_& module) {
    bind_enums(module);
    bind_values(module);
    bind_position(module);
    bind_game(module);
}

}  // namespace chuhe::python
