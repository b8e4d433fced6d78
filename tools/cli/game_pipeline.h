#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <set>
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
    /// Slow stages show their own progress, and cut their game short when they are interrupted.
    enum class Stages : std::uint8_t { Quick, Slow };

    /// Finds the inputs and opens the output. Throws InputError if that cannot be written.
    GamePipeline(const GameFileFlags& flags, Stages stages);

    /// Call once. Success means that the output is complete. Throws InputError if writing fails.
    Exit run(const Stage& stage);

    [[nodiscard]] ProgressBar& bar() { return bar_; }
    /// For a command that writes a further file.
    [[nodiscard]] jobs::RunFiles& files() { return files_; }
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
    void say(std::string_view message);
    void fail(std::string_view message);

    const GameFileFlags& flags_;
    Stages stages_;
    ProgressBar bar_;
    jobs::RunFiles files_{[this](std::string_view message) { say(message); }};
    std::vector<Input> inputs_;
    std::optional<GameOutput> output_;
    std::optional<os::FileId> older_output_;
    /// Whether that file is an input too, and a warning says that some of it was left out.
    bool would_lose_input_ = false;
    /// A loss that strikes every game of a large file is told once.
    std::set<std::string, std::less<>> losses_told_;
    std::size_t games_ = 0;
    std::size_t failures_ = 0;
    std::size_t skipped_files_ = 0;
};

}  // namespace chuhe::cli
