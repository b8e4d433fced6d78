#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "support/mapped.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/console.h"
#include "tools/cli/display.h"
#include "tools/cli/flags.h"
#include "tools/cli/json_output.h"

namespace chuhe::cli {
namespace {

void print_document(const Game& game, Score score, const std::vector<Contribution>& shares) {
    const Json pieces = mapped(shares, [](const Contribution& share) -> Json {
        return {{"square", share.square.text()},
                {"colour", share.piece.colour() == Colour::Red ? "red" : "black"},
                {"piece", name_of(share.piece.type())},
                {"points", share.points}};
    });
    print_json({{"score", score.points()}, {"fen", game.fen()}, {"pieces", pieces}});
}

void print_table(const Position& position, Score score, const std::vector<Contribution>& shares) {
    show("{}\nWhat each side would lose without each piece:\n\n{:<22}{}\n", draw_board(position),
         "Red", "Black");
    const auto cell = [&shares](std::size_t index, std::size_t end) {
        return index >= end ? std::string{}
                            : fmt::format("{:<9}{} {:>+5}", name_of(shares[index].piece.type()),
                                          shares[index].square.text(), shares[index].points);
    };
    const auto red = static_cast<std::size_t>(position.pieces(Colour::Red).count());
    for (std::size_t row = 0; row < std::max(red, shares.size() - red); ++row) {
        show("{:<22}{}\n", cell(row, red), cell(red + row, shares.size()));
    }
    show("\nScore: {} for {}, who is to move\n", describe(score), name_of(position.side_to_move()));
}

}  // namespace

Exit eval_command(Command& command) {
    EngineFlags engine_flags;
    const auto& position_flags = command.shared<PositionFlags>();
    engine_flags.declare_evaluation(command);
    const bool& json = command.json_flag();
    command.parse();

    const Game game = position_flags.game();
    Engine engine;
    engine_flags.apply(engine);
    const Score score = engine.evaluate(game.position());
    std::vector<Contribution> shares = engine.explain(game.position());
    std::ranges::stable_sort(shares, {}, [](const Contribution& share) {
        return std::tuple{share.piece.colour(), -share.points};
    });
    if (json) {
        print_document(game, score, shares);
    } else {
        print_table(game.position(), score, shares);
    }
    return Exit::Success;
}

}  // namespace chuhe::cli
