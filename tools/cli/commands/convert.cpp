#include "tools/cli/commands/commands.h"
#include "tools/cli/game_pipeline.h"
#include "tools/cli/json_output.h"

namespace chuhe::cli {
namespace {

class ConvertCommand {
public:
    void declare(Command& command) { files_.declare(command); }

    [[nodiscard]] Exit run() const {
        return GamePipeline{files_, GamePipeline::Stages::Quick}.run(
            [this](const GameTree& game, const GameInputs::Input& /*input*/) {
                return files_.json ? json_of(game) : Json{};
            });
    }

private:
    [[nodiscard]] Json json_of(const GameTree& tree) const {
        const Game game = tree.game();
        return {{"start_fen", game.start_fen()},
                {"moves", files_.style.texts(game.start_position(), game.moves())},
                {"final_fen", game.fen()},
                {"result", name_of(tree.result())}};
    }

    GameFileFlags files_;
};

}  // namespace

void add_convert_command(Program& program) {
    program.add<ConvertCommand>(
        "convert",
        "Convert games: PGN, XQF, DhtmlXQ, CBR, CBL, CBF, WXF or bare moves, in any encoding",
        "chuhe convert games/ --to pgn --notation chinese -o all.pgn");
}

}  // namespace chuhe::cli
