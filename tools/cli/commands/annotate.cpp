#include <fmt/format.h>

#include <cmath>
#include <optional>

#include "records/folder.h"
#include "records/review/annotation.h"
#include "records/review/chart.h"
#include "support/refuse.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/commands/guest_flag.h"
#include "tools/cli/console.h"
#include "tools/cli/flags.h"
#include "tools/cli/game_pipeline.h"
#include "tools/cli/json_output.h"
#include "tools/os/interrupt.h"

namespace chuhe::cli {
namespace {

constexpr Milliseconds kDefaultTime{300};

double rounded(double share) {
    return std::round(share * 1e4) / 1e4;
}

Review review_with_bar(Analyst& engine, const Book& book, const GameTree& game, ProgressBar& bar,
                       const LimitFlags& limit_flags) {
    const auto advance = [&bar](const MoveReview& /*move*/, std::size_t done, std::size_t total) {
        bar.update(static_cast<double>(done) / static_cast<double>(total),
                   fmt::format("ply {} of {}", done, total));
    };
    Review review = review_game(engine, book, game.game(), limit_flags.limits(kDefaultTime),
                                advance, os::interrupt_token());
    bar.clear();
    return review;
}

void print_summary(const GameTree& game, const Review& review) {
    for (const Colour side : kColours) {
        const std::string_view player = game.tag(name_of(side));
        show("{}{}: {}\n", name_of(side), player.empty() ? "" : " " + in_quotes(player),
             summary_text(review.summary(side)));
    }
}

Json summary_json(const SideSummary& summary) {
    return {{"moves", summary.moves},
            {"best_moves", summary.best_moves},
            {"inaccuracies", summary.inaccuracies},
            {"mistakes", summary.mistakes},
            {"blunders", summary.blunders},
            {"mean_loss", rounded(summary.mean_loss)}};
}

Json json_of(const GameTree& game, const Review& review, const GameInputs::Input& input,
             const MoveStyle& style) {
    Json moves = Json::array();
    Position position = game.start();
    for (const MoveReview& move : review.moves) {
        const std::vector<std::string> line = style.texts(position, move.best.moves);
        moves.push_back({{"ply", moves.size() + 1},
                         {"side", move.mover == Colour::Red ? "red" : "black"},
                         {"move", style.text(position, move.move)},
                         {"score", move.score.points()},
                         {"mate", or_null(move.score.moves_to_mate())},
                         {"bestmove", line.front()},
                         {"best_score", move.best.score.points()},
                         {"best_mate", or_null(move.best.score.moves_to_mate())},
                         {"pv", line},
                         {"depth", move.depth},
                         {"lost_chance", rounded(move.lost_chance)},
                         {"verdict", name_of(move.judgement)},
                         {"book", move.is_in_book},
                         {"leaves_book", move.leaves_book}});
        position.make(move.move);
    }
    return {{"source", input.path.empty() ? Json() : Json(input.name())},
            {"start_fen", game.start_fen()},
            {"result", name_of(game.result())},
            {"complete", review.complete},
            {"moves", moves},
            {"summary",
             {{"red", summary_json(review.summary(Colour::Red))},
              {"black", summary_json(review.summary(Colour::Black))}}}};
}

}  // namespace

Exit annotate_command(Command& command) {
    std::optional<std::filesystem::path> chart_path;
    const auto& files = command.shared<GameFileFlags>();
    const auto& limit_flags = command.shared<LimitFlags>();
    const auto& engine_flags = command.shared<EngineFlags>();
    const auto& guest_flag = command.shared<GuestFlag>();
    const auto& book_flag = command.shared<BookFlag>();
    const auto& tablebases = command.shared<TablebaseFlag>();
    command.text("--chart", "FILE.svg", chart_path, "Draw the course of the game");
    command.parse();

    if (!holds_games(files.write_options().format)) {
        refuse("positions cannot hold notes; give --to another format");
    }
    Engine engine;
    engine_flags.apply(engine);
    engine.use_tablebases(tablebases.open());
    const GuestFlag::Guest guest = guest_flag.open();
    const std::unique_ptr<Analyst> other = guest.make ? guest.make() : nullptr;
    const SharedBook book = book_flag.open();
    GamePipeline pipeline{files, GamePipeline::Stages::Slow};
    // Opened first, so that a bad path does not cost a whole analysis.
    std::optional<jobs::OutputFile> chart_file;
    if (chart_path) {
        chart_file.emplace(*chart_path, pipeline.files());
        require_fitting_name(*chart_path, ".svg");
    }
    Chart chart;
    bool charted = false;
    const Exit status = pipeline.run([&](GameTree& game, const GameInputs::Input& input) {
        const Review review =
            review_with_bar(other ? *other : engine, *book, game, pipeline.bar(), limit_flags);
        annotate(game, review, files.write_options().moves_notation());
        if (chart_file && (review.complete || !review.moves.empty())) {
            chart.add(game, review, files.style.notation());
            charted = true;
        }
        if (pipeline.leaves_standard_output_free() && !review.moves.empty()) {
            print_summary(game, review);
        }
        return files.json ? json_of(game, review, input, files.style) : Json{};
    });
    if (charted) {
        chart_file->write(chart.svg());
        if (status == Exit::Success) {
            chart_file->commit();
        }
    }
    return status;
}

}  // namespace chuhe::cli
