#include <fmt/ranges.h>

#include <limits>

#include "engine/engine.h"
#include "records/positions/position_list.h"
#include "support/mapped.h"
#include "support/refuse.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/console.h"
#include "tools/cli/flags.h"
#include "tools/cli/json_output.h"
#include "tools/os/interrupt.h"

namespace chuhe::cli {
namespace {

class SolveCommand {
public:
    [[nodiscard]] Exit run(Command& command) {
        position_.declare(command);
        command.text("--suite", "FILE", suite_, "Solve each position of this list");
        command.flag("--checks-only", problem_.checks_only,
                     "Every move of the attacker must check");
        command.number("--max-moves", problem_.moves, 1, MateProblem::kMostMoves,
                       "Look for a mate in at most this many moves (default: 60)");
        command.number("--movetime", move_time_, 1, std::numeric_limits<int>::max(),
                       "Give a position up after this many milliseconds (default: 10000)");
        tablebases_.declare(command);
        style_.declare(command);
        command.flag("--json", json_, "Print one JSON document");
        command.parse();

        problem_.time = Milliseconds{move_time_};
        problem_.wants_all_first_moves = true;
        const tablebase::SharedTablebases tables = tablebases_.open();
        problem_.tablebases = tables.get();
        if (suite_) {
            run_suite();
        } else if (const Answer answer = answer_for(position_.game()); json_) {
            print_json(json_of(answer));
        } else {
            show(text_of(answer));
        }
        return unless_interrupted(Exit::Success);
    }

private:
    struct Answer {
        Position position;
        MateSolution solution;
        /// Without a mate: the line of a win by the repetition rules, if one was seen.
        std::vector<Move> win_by_rule{};
    };

    void run_suite() const {
        if (position_.given()) {
            refuse("give --suite or a position, not both");
        }
        // Read first, so that a bad line costs no work.
        const std::vector<ListedPosition> problems = read_positions(*suite_);
        Json answers = Json::array();
        std::size_t solved = 0;
        for (const ListedPosition& listed : problems) {
            if (os::is_interrupted()) {
                break;
            }
            const Answer answer = answer_for(listed.game);
            solved += answer.solution.moves ? 1U : 0U;
            if (json_) {
                answers.push_back({{"line", listed.line}, {"fen", listed.game.fen()}});
                answers.back().update(json_of(answer));
            } else {
                show("Line {}: {}\n{}\n", listed.line, listed.game.fen(), text_of(answer));
                flush_output();
            }
        }
        if (json_) {
            print_json({{"positions", answers}, {"solved", solved}});
        } else {
            show("Mates found: {} of {}\n", solved, problems.size());
        }
    }

    [[nodiscard]] Answer answer_for(const Game& game) const {
        Answer answer{game.position(), solve(game, problem_, os::interrupt_token())};
        if (!answer.solution.moves) {
            // The solver lets the defender repeat freely, and the search knows the rules.
            constexpr std::uint64_t kNodesForRules = 100'000;
            const Report report =
                Engine{}.search(game, {.nodes = kNodesForRules}, {}, os::interrupt_token());
            if (report.score().is_win() && !report.score().is_mate()) {
                answer.win_by_rule = report.lines[0].moves;
            }
        }
        return answer;
    }

    [[nodiscard]] std::vector<std::string> first_moves_of(const Answer& answer) const {
        return mapped(answer.solution.first_moves,
                      [&](Move move) { return style_.text(answer.position, move); });
    }

    [[nodiscard]] Json json_of(const Answer& answer) const {
        const MateSolution& solution = answer.solution;
        const char* const without_mate = solution.complete ? "no_mate" : "timeout";
        const bool knows_rivals =
            solution.has_all_first_moves || (solution.complete && solution.first_moves.size() > 1);
        return {{"mate", or_null(solution.moves)},
                {"pv", style_.texts(answer.position, solution.line)},
                {"status", solution.moves ? "mate" : without_mate},
                {"shortest", solution.moves && solution.complete},
                {"first_moves", first_moves_of(answer)},
                {"unique", knows_rivals ? Json(solution.first_moves.size() == 1) : Json()},
                {"no_mate_within", solution.ruled_out},
                {"win_by_rule", answer.win_by_rule.empty()
                                    ? Json()
                                    : Json(style_.texts(answer.position, answer.win_by_rule))},
                {"nodes", solution.nodes}};
    }

    [[nodiscard]] std::string text_of(const Answer& answer) const {
        const MateSolution& solution = answer.solution;
        const std::string_view attacker = name_of(answer.position.side_to_move());
        const std::string_view defender = name_of(opposite(answer.position.side_to_move()));
        const std::string_view kind = problem_.checks_only ? " by checks alone" : "";
        if (solution.moves) {
            return fmt::format("{} mates{} in {}:\n{}\n{}\n", attacker, kind, *solution.moves,
                               fmt::join(style_.texts(answer.position, solution.line), " "),
                               proof_text(answer));
        }
        std::string text =
            fmt::format("{}{} has no mate{} in {} moves or fewer, if {} may repeat moves freely.\n",
                        solution.complete ? "" : "Time ran out. So far: ", attacker, kind,
                        solution.ruled_out, defender);
        if (!answer.win_by_rule.empty()) {
            text += fmt::format(
                "But a search finds that {} wins by the rules, since {} holds out only by "
                "perpetual check or chase:\n{}\n",
                attacker, defender,
                fmt::join(style_.texts(answer.position, answer.win_by_rule), " "));
        }
        return text;
    }

    [[nodiscard]] std::string proof_text(const Answer& answer) const {
        const MateSolution& solution = answer.solution;
        if (!solution.complete) {
            return fmt::format(
                "Time ran out before it was proved the shortest. None takes {} or fewer.",
                solution.ruled_out);
        }
        if (solution.has_all_first_moves && solution.first_moves.size() == 1) {
            return "No such mate is shorter.\nNo other first move mates as fast.";
        }
        return fmt::format(
            "No such mate is shorter.\nFirst moves that mate as fast: {}{}",
            fmt::join(first_moves_of(answer), ", "),
            solution.has_all_first_moves ? "" : "; time ran out before all were tried");
    }

    PositionFlags position_;
    std::optional<std::filesystem::path> suite_;
    MoveStyle style_;
    TablebaseFlag tablebases_;
    MateProblem problem_;
    int move_time_ = 10'000;
    bool json_ = false;
};

}  // namespace

Exit solve_command(Command& command) {
    return SolveCommand{}.run(command);
}

}  // namespace chuhe::cli
