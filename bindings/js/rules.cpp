// rules.wasm. A JavaScript Position or Game is plain data: a FEN and moves. The module holds only
// the latest ones, each in a slot. chuhe/rules.js replays an older one into a slot when it is used.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "bindings/js/exchange.h"
#include "bitboard/perft.h"
#include "engine/notation/notation.h"
#include "records/writer.h"
#include "support/values.h"

namespace chuhe::js {
namespace {

std::vector<Game> games;
const std::string& argument = texts[1];
const std::string& second_argument = texts[2];

std::string open(Game& game) {
    game = Game::from_fen(argument);
    game.play(second_argument);
    return "";
}

/// Gives the new moves in ICCS, each with a blank after it.
std::string play(Game& game) {
    const std::size_t before = game.moves().size();
    play_moves(game, argument);
    std::string played;
    for (const Move move : game.moves().subspan(before)) {
        played += move.text() + ' ';
    }
    return played;
}

std::string fen_after(Game& game) {
    game.play(parse_move(game.position(), argument));
    const std::string fen = game.fen();
    game.undo();
    return fen;
}

std::string spelt(Game& game) {
    const std::optional<Notation> notation = notation_named(second_argument);
    if (!notation) {
        throw wrong_value(second_argument, "iccs, wxf, chinese, traditional or vietnamese", "");
    }
    return move_text(game.position(), parse_move(game.position(), argument), *notation);
}

std::string pieces(Game& game) {
    std::vector<std::string> fields;
    for (const Square square : kSquares) {
        if (const Piece piece = game.position().at(square)) {
            fields.push_back(fmt::format(R"("{}": {{"colour": "{}", "type": "{}"}})", square.text(),
                                         name_of(piece.colour()), name_of(piece.type())));
        }
    }
    return fmt::format("{{{}}}", fmt::join(fields, ","));
}

std::string verdict(Game& game) {
    const Verdict found = game.verdict();
    return fmt::format("{}\n{}\n{}", name_of(found.result), name_of(found.reason),
                       found.explanation);
}

std::string count(Game& game) {
    return std::to_string(perft(game.position(), read_whole(argument, 0, kMaxPerftDepth, "depth")));
}

std::string svg(Game& game) {
    return diagram_svg(game, kColours[read_choice(argument, {"red", "black"})]);
}

const std::map<std::string_view, std::string (*)(Game&)> kQuestions{
    {"open", open},       {"play", play},   {"after", fen_after},
    {"spelt", spelt},     {"svg", svg},     {"pieces", pieces},
    {"verdict", verdict}, {"perft", count}, {"fen", [](Game& game) { return game.fen(); }}};

}  // namespace

/// Answers the question that the first text names.
CHUHE_EXPORT void ask(std::size_t slot) {
    games.resize(std::max(games.size(), slot + 1));
    guarded([slot] { give(kQuestions.at(texts[0])(games[slot])); });
}

// What a loop of moves needs goes without text. A move is its Move::code().

/// The number of legal moves, and then each of them.
CHUHE_EXPORT const std::uint16_t* list_moves(std::size_t slot) {
    static std::array<std::uint16_t, 1 + MoveList::kCapacity> codes;
    const MoveList moves = legal_moves(games[slot].position());
    codes[0] = static_cast<std::uint16_t>(moves.size());
    std::ranges::transform(moves, codes.begin() + 1, &Move::code);
    return codes.data();
}

CHUHE_EXPORT void name_move(std::uint16_t code) {
    give(Move::from_code(code).text());
}

CHUHE_EXPORT void play_code(std::size_t slot, std::uint16_t code) {
    guarded([=] { games[slot].play(Move::from_code(code)); });
}

CHUHE_EXPORT void undo(std::size_t slot) {
    guarded([slot] { games[slot].undo(); });
}

CHUHE_EXPORT bool is_over(std::size_t slot) {
    return games[slot].verdict().is_over();
}

CHUHE_EXPORT bool is_in_check(std::size_t slot) {
    return games[slot].history().in_check();
}

CHUHE_EXPORT bool is_reds_turn(std::size_t slot) {
    return games[slot].position().side_to_move() == Colour::Red;
}

}  // namespace chuhe::js
