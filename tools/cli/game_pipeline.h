#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "records/writer.h"
#include "tools/cli/arguments.h"
#include "tools/cli/flags.h"
#include "tools/cli/game_inputs.h"
#include "tools/cli/game_output.h"
#include "tools/cli/json_output.h"

namespace chuhe::cli {

/// What `convert` and `annotate` share: their inputs, their output, and the flags for both.
struct GameFileFlags {
    std::vector<std::string> inputs;
    std::string output;
    std::string format;
    std::optional<Encoding> encoding;
    std::optional<Encoding> input_encoding;
    std::optional<Encoding> output_encoding;
    MoveStyle style;
    bool keep_partial = false;
    bool json = false;

    void declare(Command& command);
    [[nodiscard]] WriteOptions write_options() const;
};

/// Passes each good game of the inputs through a command to the output, and reports the bad ones on
/// standard error.
class GamePipeline {
public:
    /// May change the game, and gives its JSON, to which the tags are added, if the flags ask for
    /// it.
    using Stage = std::function<Json(GameTree&, const GameInputs::Input&)>;
    /// Slow stages show their own progress, and cut their game short when they are interrupted.
    enum class Stages : std::uint8_t { Quick, Slow };

    /// Finds the inputs and opens the output. Throws InputError if that cannot be written.
    GamePipeline(const GameFileFlags& flags, Stages stages);

    /// Call once. Success means that the output is complete. Throws InputError if writing fails.
    Exit run(const Stage& stage);

    [[nodiscard]] ProgressBar& bar() { return inputs_.bar(); }
    /// For a command that writes a further file.
    [[nodiscard]] jobs::RunFiles& files() { return inputs_.files(); }
    /// Whether standard output carries neither games nor JSON.
    [[nodiscard]] bool leaves_standard_output_free() const;

private:
    using Input = GameInputs::Input;

    void pass_on(GameTree& game, const Input& input, std::size_t number, const Stage& stage);

    const GameFileFlags& flags_;
    Stages stages_;
    GameInputs inputs_;
    std::optional<GameOutput> output_;
    JsonList json_{"games"};
    /// A loss that strikes every game of a large file is told once.
    std::set<std::string, std::less<>> losses_told_;
    std::size_t games_ = 0;
};

}  // namespace chuhe::cli
