#include <fmt/format.h>
#include <fmt/ranges.h>

#include <limits>

#include "engine/engine.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/json_output.h"
#include "tools/cli/move_style.h"
#include "tools/cli/position_flags.h"
#include "tools/os/interrupt.h"

namespace chuhe::cli {
namespace {

class SolveCommand {
public:
    void declare(Command& command) {
        position_.declare(command);
        command.flag("--checks-only", problem_.checks_only,
                     "Every move of the attacker must check");
        command.number("--max-moves", problem_.moves, 1, MateProblem::kMostMoves,
                       "Look for a mate in at most this many moves (default: 60)");
        command.number("--movetime", move_time_, 1, std::numeric_limits<int>::max(),
                       "Give up after this many milliseconds (default: 10000)");
        style_.declare(command);
        command.flag("--json", json_, "Print one JSON document");
    }

    Exit run() {
        const Game game = position_.game();
        problem_.time = Milliseconds{move_time_};
        const MateSolution solution = solve(game, problem_, os::interrupt_token());
        const std::vector<std::string> line = style_.texts(game.position(), solution.line);
        if (json_) {
            const char* const without_mate = solution.complete ? "no_mate" : "timeout";
            print_json({{"mate", solution.moves ? Json(*solution.moves) : Json()},
                        {"pv", line},
                        {"status", solution.moves ? "mate" : without_mate},
                        {"shortest", solution.moves && solution.complete},
                        {"no_mate_within", solution.ruled_out},
                        {"nodes", solution.nodes}});
        } else {
            print_answer(name_of(game.position().side_to_move()), solution, line);
        }
        return unless_interrupted(Exit::Success);
    }

private:
    void print_answer(std::string_view attacker, const MateSolution& solution,
                      const std::vector<std::string>& line) const {
        const std::string_view kind = problem_.checks_only ? " by checks alone" : "";
        if (!solution.moves) {
            fmt::print("{}{} has no mate{} in {} moves or fewer.\n",
                       solution.complete ? "" : "Time ran out. So far: ", attacker, kind,
                       solution.ruled_out);
            return;
        }
        fmt::print("{} mates{} in {}:\n{}\n", attacker, kind, *solution.moves,
                   fmt::join(line, " "));
        if (solution.complete) {
            fmt::print("No such mate is shorter.\n");
        } else {
            fmt::print("Time ran out before it was proved the shortest. None takes {} or fewer.\n",
                       solution.ruled_out);
        }
    }

    PositionFlags position_;
    MoveStyle style_;
    MateProblem problem_;
    int move_time_ = 10'000;
    bool json_ = false;
};

}  // namespace

void add_solve_command(Program& program) {
    program.add<SolveCommand>("solve", "Prove a forced mate, or that there is none",
                              "chuhe solve --fen \"3k5/9/9/9/9/9/9/9/4R4/4K4 w\"");
}

}  // namespace chuhe::cli
