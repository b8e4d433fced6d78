#include <fmt/format.h>

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "engine/losing_moves.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/json_output.h"
#include "tools/cli/move_style.h"
#include "tools/cli/position_flags.h"

namespace chuhe::cli {
namespace {

class JudgeCommand {
public:
    void declare(Command& command) {
        position_.declare(command);
        style_.declare(command);
        command.number("--move-limit", rules_.move_limit, 0, static_cast<int>(Game::kMaxPlies),
                       "Plies without a capture that draw the game; 0 for no limit (default: 120)");
        command.flag("--json", json_, "Print one JSON document");
    }

    [[nodiscard]] Exit run() const {
        Game game = position_.game();
        game.set_rules(rules_);
        const Verdict verdict = game.verdict();
        const std::vector<LosingMove> losing =
            verdict.is_over() ? std::vector<LosingMove>{} : moves_losing_by_repetition(game);
        if (json_) {
            print_document(game, verdict, losing);
        } else if (verdict.is_over()) {
            fmt::print("{}\n", verdict.explanation);
        } else {
            print_outlook(game, losing);
        }
        return Exit::Success;
    }

private:
    static Json piece_json(const PlacedPiece& placed) {
        return {{"piece", name_of(placed.piece.type())}, {"square", placed.square.text()}};
    }

    static Json offence_json(const Offence& offence) {
        Json attackers = Json::array();
        for (const PlacedPiece& attacker : offence.attackers) {
            attackers.push_back(piece_json(attacker));
        }
        return {{"offender", offence.offender == Colour::Red ? "red" : "black"},
                {"conduct", name_of(offence.conduct)},
                {"attackers", attackers},
                {"victim", piece_json(offence.victim)},
                {"threat", name_of(offence.threat)},
                {"first_ply", offence.first_ply},
                {"last_ply", offence.last_ply}};
    }

    static void print_document(const Game& game, const Verdict& verdict,
                               const std::vector<LosingMove>& losing_moves) {
        Json offences = Json::array();
        for (const Offence& offence : verdict.offences) {
            offences.push_back(offence_json(offence));
        }
        Json losing = Json::array();
        for (const auto& [move, reply, outcome] : losing_moves) {
            losing.push_back({{"move", move.text()},
                              {"reply", reply ? Json(reply.text()) : Json(nullptr)},
                              {"reason", name_of(outcome.reason)},
                              {"explanation", outcome.explanation}});
        }
        print_json({{"result", name_of(verdict.result)},
                    {"reason", name_of(verdict.reason)},
                    {"explanation", verdict.explanation},
                    {"offences", offences},
                    {"losing_moves", losing},
                    {"fen", game.fen()}});
    }

    void print_outlook(const Game& game, const std::vector<LosingMove>& losing_moves) const {
        const Position& position = game.position();
        fmt::print("The game is ongoing. {} is to move{}.\n", name_of(position.side_to_move()),
                   game.history().in_check() ? ", and in check" : "");
        if (losing_moves.empty()) {
            fmt::print("No move would lose by repetition.\n");
        }
        for (const auto& [move, reply, outcome] : losing_moves) {
            const std::string when =
                reply ? "after the reply " + style_.texts(position, std::array{move, reply}).back()
                      : "at once";
            fmt::print("{} would lose {}: {}\n", style_.text(position, move), when,
                       outcome.explanation);
        }
    }

    PositionFlags position_;
    MoveStyle style_;
    Rules rules_;
    bool json_ = false;
};

}  // namespace

void add_judge_command(Program& program) {
    program.add<JudgeCommand>(
        "judge", "Rule on a game and say why, or list the moves that would lose by repetition",
        "chuhe judge --fen \"3k5/9/9/9/1c7/9/9/9/9/R3K4 w\" "
        "--moves \"a0b0 b5a5 b0a0 a5b5 a0b0 b5a5\"");
}

}  // namespace chuhe::cli
