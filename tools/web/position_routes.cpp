#include "bitboard/movegen.h"
#include "engine/losing_moves.h"
#include "engine/notation/notation.h"
#include "tools/web/documents.h"
#include "tools/web/limits.h"
#include "tools/web/routes.h"

namespace chuhe::web {
namespace {

Json offence_json(const Offence& offence) {
    Json attackers = Json::array();
    for (const auto& [piece, square] : offence.attackers) {
        attackers.push_back(piece_json(piece, square));
    }
    return {{"offender", colour_json(offence.offender)},
            {"conduct", name_of(offence.conduct)},
            {"attackers", attackers},
            {"victim", piece_json(offence.victim.piece, offence.victim.square)}};
}

Json verdict_json(const Verdict& verdict) {
    Json offences = Json::array();
    for (const Offence& offence : verdict.offences) {
        offences.push_back(offence_json(offence));
    }
    return {{"result", name_of(verdict.result)},
            {"reason", name_of(verdict.reason)},
            {"explanation", verdict.explanation},
            {"offences", offences}};
}

}  // namespace

Reply answer_about(const Request& request) {
    return reply_with({{"name", "Chuhe"},
                       {"version", version()},
                       {"searches", request.searchers->in_use()},
                       {"max_searches", kMaxSearches}});
}

Reply answer_position(const Request& request) {
    const Json document = parse_document(request.body);
    const Game game = Fields{document, {"fen", "moves"}}.game();
    const Position& position = game.position();
    Json legal = Json::array();
    for (const Move move : legal_moves(position)) {
        legal.push_back(move_json(position, move));
    }
    Json losing = Json::array();
    for (const LosingMove& loss : moves_losing_by_repetition(game)) {
        losing.push_back(loss.move.text());
    }
    return reply_with({{"fen", game.fen()},
                       {"turn", colour_json(position.side_to_move())},
                       {"check", in_check(position)},
                       {"legal", legal},
                       {"losing", losing},
                       {"verdict", verdict_json(game.verdict())}});
}

Reply answer_move(const Request& request) {
    const Json document = parse_document(request.body);
    const Fields fields{document, {"fen", "moves", "text"}};
    const Position position = fields.game().position();
    return reply_with(move_json(position, parse_move(position, fields.text("text"))));
}

}  // namespace chuhe::web
