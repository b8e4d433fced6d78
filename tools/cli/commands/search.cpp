#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "tools/cli/commands/commands.h"
#include "tools/cli/console.h"
#include "tools/cli/json_output.h"
#include "tools/cli/move_style.h"
#include "tools/cli/position_flags.h"
#include "tools/cli/search_flags.h"
#include "tools/cli/tablebase_flag.h"
#include "tools/os/interrupt.h"

namespace chuhe::cli {
namespace {

class SearchCommand {
public:
    void declare(Command& command) {
        position_.declare(command);
        limits_.declare(command);
        command.choice("--algorithm", algorithm_, {"minimax", "alphabeta", "full"},
                       "How to search (default: full)");
        engine_flags_.declare(command);
        tablebases_.declare(command);
        command.number("--multipv", lines_, 1, find_option("MultiPV")->max,
                       "Show this many of the best moves (default: 1)");
        command.number("--skill", skill_, 0, kMaxSkillLevel, "Play weaker, from 0 (default: 20)");
        command.text("--searchmoves", "MOVES", only_moves_,
                     "Consider only these moves, in any notation, such as \"h2e2 c3c4\"");
        style_.declare(command);
        command.flag("--json", json_, "Print one JSON document");
    }

    [[nodiscard]] Exit run() const {
        if (algorithm_ != "full" &&
            (lines_ > 1 || skill_ < kMaxSkillLevel || tablebases_.folders)) {
            throw InputError{"--multipv, --skill and --tablebases need --algorithm full"};
        }
        const Game game = position_.game();
        Limits limits = limits_.limits(Milliseconds{1000});
        limits.only_moves = only_moves(game.position());
        Engine engine;
        engine_flags_.apply(engine);
        engine.use_tablebases(tablebases_.open());
        engine.set_option("Algorithm", algorithm_);
        engine.set_option("MultiPV", std::to_string(lines_));
        engine.set_option("Skill Level", std::to_string(skill_));
        engine.set_option("Move Overhead", "0");
        engine.new_game();

        ReportCallback on_progress;
        if (!json_) {
            fmt::print("{:>5} {:>13} {:>12} {:>8}  line\n", "depth", "score", "nodes", "seconds");
            on_progress = [&](const Report& report) { print_lines(game.position(), report); };
        }
        const Report report = engine.search(game, limits, on_progress, os::interrupt_token());
        if (json_) {
            print_document(game.position(), report);
        } else if (report.best_move()) {
            fmt::print("\nBest move: {} ({}{}), from {} nodes at {} a second\n",
                       style_.text(game.position(), report.best_move()),
                       report.lines[0].is_lower_bound ? "at least " : "", describe(report.score()),
                       report.nodes, report.nodes_per_second());
        } else {
            fmt::print("\n{}\n", game.verdict().explanation);
        }
        return unless_interrupted(Exit::Success);
    }

private:
    [[nodiscard]] std::vector<Move> only_moves(const Position& position) const {
        std::string text = only_moves_.value_or("");
        std::ranges::replace(text, ',', ' ');
        std::vector<Move> moves;
        for (const std::string_view word : split_words(text)) {
            moves.push_back(parse_move(position, word));
        }
        if (only_moves_ && moves.empty()) {
            throw InputError{"--searchmoves names no move"};
        }
        return moves;
    }

    static double seconds_of(const Report& report) {
        return std::chrono::duration<double>{report.elapsed}.count();
    }

    void print_lines(const Position& position, const Report& report) const {
        for (const Variation& line : report.lines) {
            show(fmt::format("{:>5} {:>13} {:>12} {:>8.3f}  {}\n", report.depth,
                             describe(line.score), report.nodes, seconds_of(report),
                             fmt::join(style_.texts(position, line.moves), " ")));
        }
        flush_output();
    }

    [[nodiscard]] Json document_of(const Position& position, const Variation& line) const {
        const std::optional<int> mate = line.score.moves_to_mate();
        return {{"score", line.score.points()},
                {"mate", mate ? Json(*mate) : Json()},
                {"lower_bound", line.is_lower_bound},
                {"pv", style_.texts(position, line.moves)}};
    }

    void print_document(const Position& position, const Report& report) const {
        const Move best = report.best_move();
        Json document{{"bestmove", best ? Json(style_.text(position, best)) : Json()}};
        document.update(
            document_of(position, best ? report.lines[0] : Variation{report.score(), {}}));
        document.update({{"depth", report.depth},
                         {"seldepth", report.selective_depth},
                         {"nodes", report.nodes},
                         {"seconds", seconds_of(report)},
                         {"nps", report.nodes_per_second()},
                         {"tbhits", report.tablebase_hits},
                         {"lines", Json::array()}});
        for (const Variation& line : report.lines) {
            document["lines"].push_back(document_of(position, line));
        }
        print_json(document);
    }

    PositionFlags position_;
    LimitFlags limits_;
    EngineFlags engine_flags_;
    TablebaseFlag tablebases_;
    MoveStyle style_;
    std::string algorithm_ = "full";
    std::optional<std::string> only_moves_;
    int lines_ = 1;
    int skill_ = kMaxSkillLevel;
    bool json_ = false;
};

}  // namespace

void add_search_command(Program& program) {
    program.add<SearchCommand>("search",
                               "Find the best move (in one second, unless told otherwise)",
                               "chuhe search --moves h2e2 --depth 16 --multipv 3");
}

}  // namespace chuhe::cli
