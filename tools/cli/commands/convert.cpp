#include "tools/cli/commands/commands.h"
#include "tools/cli/game_pipeline.h"
#include "tools/cli/json_output.h"

namespace chuhe::cli {

Exit convert_command(Command& command) {
    const auto& files = command.shared<GameFileFlags>();
    command.parse();

    return GamePipeline{files, GamePipeline::Stages::Quick}.run(
        [&](const GameTree& tree, const GameInputs::Input& /*input*/) -> Json {
            if (!files.json) {
                return {};
            }
            const Game game = tree.game();
            return {{"start_fen", game.start_fen()},
                    {"moves", files.style.texts(game.start_position(), game.moves())},
                    {"final_fen", game.fen()},
                    {"result", name_of(tree.result())}};
        });
}

}  // namespace chuhe::cli
