#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <set>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "engine/records/reader.h"
#include "tools/cli/arguments.h"
#include "tools/cli/game_file_flags.h"
#include "tools/cli/game_output.h"
#include "tools/cli/progress.h"

namespace chuhe::cli {

/// Passes each good game of the inputs through a command to the output, and reports the bad ones on
/// standard error.
class GamePipeline {
public:
    /// May change the game, and gives its JSON text if the flags ask for JSON.
    using Stage = std::function<std::string(GameTree&)>;
    /// Slow stages show their own progress and heed Ctrl-C themselves, while the games still to
    /// come pass through. With quick ones the pipeline does both, and stops.
    enum class Stages : std::uint8_t { Quick, Slow };

    GamePipeline(const GameFileFlags& flags, Stages stages);

    /// Throws InputError if the output cannot be written.
    Exit run(const Stage& stage);

    [[nodiscard]] ProgressBar& bar() { return bar_; }
    /// Whether standard output carries neither games nor JSON.
    [[nodiscard]] bool leaves_standard_output_free() const;

private:
    struct Input {
        /// Empty for standard input.
        std::filesystem::path path;
        /// Found in a folder and not named, so it need not be a game file.
        bool found = false;
    };

    [[nodiscard]] std::vector<Input> list_inputs();
    void read_input(const Input& input, double done_before, double share, const Stage& stage);
    void pass_on(GameTree& game, const Input& input, std::size_t number, const Stage& stage);
    [[nodiscard]] bool should_stop() const;
    void say(std::string_view message);
    void fail(std::string_view message);

    const GameFileFlags& flags_;
    Stages stages_;
    std::stop_token interrupt_;
    std::optional<GameOutput> output_;
    ProgressBar bar_;
    /// A loss that strikes every game of a large file is told once.
    std::set<std::string, std::less<>> losses_told_;
    std::size_t games_ = 0;
    std::size_t failures_ = 0;
    std::size_t skipped_files_ = 0;
};

}  // namespace chuhe::cli
