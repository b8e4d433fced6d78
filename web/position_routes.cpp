#include "bitboard/movegen.h"
#include "engine/losing_moves.h"
#include "engine/notation/notation.h"
#include "search/endgame_oracle.h"
#include "web/documents.h"

namespace chuhe::web {
namespace {

Json offence_json(const Offence& offence) {
    const auto placed = [](const auto& who) { return piece_json(who.piece, who.square); };
    return {{"offender", colour_json(offence.offender)},
            {"conduct", name_of(offence.conduct)},
            {"attackers", list_json(offence.attackers, placed)},
            {"victim", placed(offence.victim)}};
}

Json verdict_json(const Verdict& verdict) {
    return {{"result", name_of(verdict.result)},
            {"reason", name_of(verdict.reason)},
            {"explanation", verdict.explanation},
            {"offences", list_json(verdict.offences, offence_json)}};
}

/// A table's result, and whether it is sure to stand in this game.
Json result_json(std::optional<tablebase::Dtm> result, bool is_certain) {
    return {{"result", result ? Json(result->name()) : Json()},
            {"plies", result && !result->is_draw() ? Json(result->plies()) : Json()},
            {"certain", result && is_certain}};
}

Reply answer_about(Services& services, Request& /*request*/) {
    return reply_with(
        {{"name", "Chuhe"},
         {"version", version()},
         {"engine", services.resources.guest.make ? services.resources.guest.name : "Chuhe"},
         {"searches", services.searchers.in_use()},
         {"max_searches", kMaxSearches}});
}

Reply answer_position(Services& /*services*/, Request& request) {
    const Game game = Fields{request, {"fen", "moves"}}.game();
    const Position& position = game.position();
    const auto spelt = [&position](Move move) { return move_json(position, move); };
    const auto iccs = [](const LosingMove& loss) { return loss.move.text(); };
    const auto reason = [](const LosingMove& loss) { return name_of(loss.verdict.reason); };
    const std::vector<LosingMove> losing = moves_losing_by_repetition(game);
    return reply_with({{"fen", game.fen()},
                       {"turn", colour_json(position.side_to_move())},
                       {"check", in_check(position)},
                       {"legal", list_json(legal_moves(position), spelt)},
                       {"losing", list_json(losing, iccs)},
                       {"losing_by", list_json(losing, reason)},
                       {"verdict", verdict_json(game.verdict())}});
}

Reply answer_move(Services& /*services*/, Request& request) {
    const Fields fields{request, {"fen", "moves", "text"}};
    const Position position = fields.game().position();
    return reply_with(move_json(position, parse_move(position, fields.text("text"))));
}

Reply answer_line(Services& /*services*/, Request& request) {
    const Fields fields{request, {"fen", "moves", "text"}};
    const Game before = fields.game();
    Game after = before;
    play_moves(after, fields.text("text"));
    return reply_with(
        {{"moves", line_json(before.position(), after.moves().subspan(before.moves().size()))}});
}

Reply answer_setup(Services& /*services*/, Request& request) {
    const auto [setup, counters] =
        parse_fen_fields(Fields{request, {"fen"}}.text("fen", kStartFen));
    Json answer{{"fen", nullptr},
                {"turn", colour_json(setup.side_to_move)},
                {"pieces", Json::array()},
                {"problem", nullptr}};
    for (const Square square : kSquares) {
        if (setup.board[square]) {
            answer["pieces"].push_back(piece_json(setup.board[square], square));
        }
    }
    try {
        answer["fen"] = to_fen(Position{setup}, counters);
    } catch (const ImpossiblePosition& refusal) {
        const auto& [kind, piece, square] = refusal.cause;
        answer["problem"] = {{"kind", kind},
                             {"piece", std::string(1, piece.letter())},
                             {"square", square ? Json(square->text()) : Json()}};
    }
    return reply_with(answer);
}

Reply answer_book(Services& services, Request& request) {
    const Position position = Fields{request, {"fen", "moves"}}.game().position();
    const auto listed = [&position](const BookMove& move) -> Json {
        return {{"move", move_json(position, move.move)},
                {"games", move.counts.games()},
                {"red_wins", move.counts.wins_of(Colour::Red, position.side_to_move())},
                {"draws", move.counts.draws},
                {"black_wins", move.counts.wins_of(Colour::Black, position.side_to_move())},
                {"score", move.score}};
    };
    return reply_with(
        {{"moves", list_json(services.resources.book->look_up(position).moves, listed)}});
}

Reply answer_tablebase(Services& services, Request& request) {
    const Game game = Fields{request, {"fen", "moves"}}.game();
    const tablebase::Tablebases* const tables = services.resources.tablebases.get();
    Path path{{game.position(), game.history(), game.rules()}};
    const EndgameOracle oracle{tables, path};
    const auto stands = [&](int ply) {
        const std::optional<EndgameOracle::Answer> known = oracle.ask(path, ply);
        const std::optional<Score> ruling = path.score_by_rule(ply);
        return !known || (ruling ? *ruling == known->dtm.score(ply) : known->is_exact);
    };
    const auto listed = [&](const tablebase::TableMove& choice) {
        path.make(choice.move);
        Json json = result_json(choice.result, stands(1));
        path.unmake();
        json["move"] = move_json(game.position(), choice.move);
        return json;
    };
    const auto result = tables ? tables->probe(game.position()) : std::nullopt;
    Json answer = result_json(result, stands(0));
    answer["moves"] = result ? list_json(tables->moves(game.position()), listed) : Json::array();
    return reply_with(answer);
}

}  // namespace

RouteTable position_routes() {
    return {{"about", answer_about},        {"position", answer_position}, {"move", answer_move},
            {"line", answer_line},          {"setup", answer_setup},       {"book", answer_book},
            {"tablebase", answer_tablebase}};
}

}  // namespace chuhe::web
