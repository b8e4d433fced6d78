
#include <array>
#include <string>
#include <vector>

#include "engine/losing_moves.h"
#include "support/mapped.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/console.h"
#include "tools/cli/flags.h"
#include "tools/cli/json_output.h"

namespace chuhe::cli {
namespace {

Json piece_json(const PlacedPiece& placed) {
    return {{"piece", name_of(placed.piece.type())}, {"square", placed.square.text()}};
}

Json offence_json(const Offence& offence) {
    return {{"offender", offence.offender == Colour::Red ? "red" : "black"},
            {"conduct", name_of(offence.conduct)},
            {"attackers", mapped(offence.attackers, piece_json)},
            {"victim", piece_json(offence.victim)},
            {"threat", name_of(offence.threat)},
            {"first_ply", offence.first_ply},
            {"last_ply", offence.last_ply}};
}

Json losing_json(const LosingMove& losing) {
    return {{"move", losing.move.text()},
            {"reply", losing.reply ? Json(losing.reply.text()) : Json()},
            {"reason", name_of(losing.verdict.reason)},
            {"explanation", losing.verdict.explanation}};
}

void print_outlook(const Game& game, const std::vector<LosingMove>& losing_moves,
                   const MoveStyle& style) {
    const Position& position = game.position();
    show("The game is ongoing. {} is to move{}.\n", name_of(position.side_to_move()),
         game.history().in_check() ? ", and in check" : "");
    if (losing_moves.empty()) {
        show("No move would lose by repetition.\n");
    }
    for (const auto& [move, reply, outcome] : losing_moves) {
        const std::string when =
            reply ? "after the reply " + style.texts(position, std::array{move, reply}).back()
                  : "at once";
        show("{} would lose {}: {}\n", style.text(position, move), when, outcome.explanation);
    }
}

}  // namespace

Exit judge_command(Command& command) {
    Rules rules;
    const auto& position_flags = command.shared<PositionFlags>();
    const auto& style = command.shared<MoveStyle>();
    command.number("--move-limit", rules.move_limit, 0, static_cast<int>(Game::kMaxPlies),
                   "Plies without a capture that draw the game; 0 for no limit (default: 120)");
    const bool& json = command.json_flag();
    command.parse();

    Game game = position_flags.game();
    game.set_rules(rules);
    const Verdict verdict = game.verdict();
    const std::vector<LosingMove> losing =
        verdict.is_over() ? std::vector<LosingMove>{} : moves_losing_by_repetition(game);
    if (json) {
        print_json({{"result", name_of(verdict.result)},
                    {"reason", name_of(verdict.reason)},
                    {"explanation", verdict.explanation},
                    {"offences", mapped(verdict.offences, offence_json)},
                    {"losing_moves", mapped(losing, losing_json)},
                    {"fen", game.fen()}});
    } else if (verdict.is_over()) {
        show("{}\n", verdict.explanation);
    } else {
        print_outlook(game, losing, style);
    }
    return Exit::Success;
}

}  // namespace chuhe::cli
