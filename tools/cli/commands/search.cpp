#include <fmt/ranges.h>

#include <algorithm>

#include "support/mapped.h"
#include "support/refuse.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/console.h"
#include "tools/cli/display.h"
#include "tools/cli/flags.h"
#include "tools/cli/json_output.h"
#include "tools/os/interrupt.h"

namespace chuhe::cli {
namespace {

std::vector<Move> only_moves(const Position& position,
                             const std::optional<std::string>& searchmoves) {
    std::string text = searchmoves.value_or("");
    std::ranges::replace(text, ',', ' ');
    std::vector moves =
        mapped(split_words(text), [&](auto word) { return parse_move(position, word); });
    if (searchmoves && moves.empty()) {
        refuse("--searchmoves names no move");
    }
    return moves;
}

double seconds_of(const Report& report) {
    return std::chrono::duration<double>{report.elapsed}.count();
}

void print_lines(const Position& position, const Report& report, const MoveStyle& style) {
    for (const Variation& line : report.lines) {
        show("{:>5} {:>13} {:>12} {:>8.3f}  {}\n", report.depth, describe(line.score), report.nodes,
             seconds_of(report), fmt::join(style.texts(position, line.moves), " "));
    }
    flush_output();
}

Json document_of(const Position& position, const Variation& line, const MoveStyle& style) {
    return {{"score", line.score.points()},
            {"mate", or_null(line.score.moves_to_mate())},
            {"lower_bound", line.is_lower_bound},
            {"pv", style.texts(position, line.moves)}};
}

void print_document(const Position& position, const Report& report, const MoveStyle& style) {
    const Move best = report.best_move();
    Json document{{"bestmove", best ? Json(style.text(position, best)) : Json()}};
    document.update(
        document_of(position, best ? report.lines[0] : Variation{report.score(), {}}, style));
    document.update({{"depth", report.depth},
                     {"seldepth", report.selective_depth},
                     {"nodes", report.nodes},
                     {"seconds", seconds_of(report)},
                     {"nps", report.nodes_per_second()},
                     {"tbhits", report.tablebase_hits}});
    document["lines"] =
        mapped(report.lines, [&](const auto& line) { return document_of(position, line, style); });
    print_json(document);
}

}  // namespace

Exit search_command(Command& command) {
    std::string algorithm = "full";
    std::optional<std::string> searchmoves;
    int multipv = 1;
    int skill = kMaxSkillLevel;
    const auto& position_flags = command.shared<PositionFlags>();
    const auto& limit_flags = command.shared<LimitFlags>();
    command.choice("--algorithm", algorithm, {"minimax", "alphabeta", "full"},
                   "How to search (default: full)");
    const auto& engine_flags = command.shared<EngineFlags>();
    const auto& tablebases = command.shared<TablebaseFlag>();
    command.number("--multipv", multipv, 1, find_option("MultiPV")->max,
                   "Show this many of the best moves (default: 1)");
    command.number("--skill", skill, 0, kMaxSkillLevel, "Play weaker, from 0 (default: 20)");
    command.text("--searchmoves", "MOVES", searchmoves,
                 "Consider only these moves, in any notation, such as \"h2e2 c3c4\"");
    const auto& style = command.shared<MoveStyle>();
    const bool& json = command.json_flag();
    command.parse();

    if (algorithm != "full" && (multipv > 1 || skill < kMaxSkillLevel || tablebases.folders)) {
        refuse("--multipv, --skill and --tablebases need --algorithm full");
    }
    const Game game = position_flags.game();
    Limits limits = limit_flags.limits(Milliseconds{1000});
    limits.only_moves = only_moves(game.position(), searchmoves);
    Engine engine;
    engine_flags.apply(engine);
    engine.use_tablebases(tablebases.open());
    engine.set_option("Algorithm", algorithm);
    engine.set_option("MultiPV", std::to_string(multipv));
    engine.set_option("Skill Level", std::to_string(skill));
    engine.set_option("Move Overhead", "0");
    engine.new_game();

    ReportCallback on_progress;
    if (!json) {
        show("{:>5} {:>13} {:>12} {:>8}  line\n", "depth", "score", "nodes", "seconds");
        on_progress = [&](const Report& report) { print_lines(game.position(), report, style); };
    }
    const Report report = engine.search(game, limits, on_progress, os::interrupt_token());
    if (json) {
        print_document(game.position(), report, style);
    } else if (report.best_move()) {
        show("\nBest move: {} ({}{}), from {} nodes at {} a second\n",
             style.text(game.position(), report.best_move()),
             report.lines[0].is_lower_bound ? "at least " : "", describe(report.score()),
             report.nodes, report.nodes_per_second());
    } else {
        show("\n{}\n", game.verdict().explanation);
    }
    return unless_interrupted(Exit::Success);
}

}  // namespace chuhe::cli
