#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "records/reader.h"
#include "tools/cli/arguments.h"
#include "tools/cli/progress.h"
#include "tools/jobs/run_files.h"

namespace chuhe::cli {

/// Reads the game files that a command was given, and reports their faults on standard error.
class GameInputs {
public:
    struct Input {
        /// Empty for standard input.
        std::filesystem::path path;
        /// Found in a folder and not named, so it need not be a game file.
        bool found = false;

        [[nodiscard]] std::string name() const;
    };

    /// Called for each good game, with its number in its input.
    using Visitor = std::function<void(GameTree&, const Input&, std::size_t number)>;

    /// A name is a file, a folder of them, or "-" for standard input. If `output` is a folder among
    /// them, it is passed over.
    GameInputs(const std::vector<std::string>& names, ReadOptions options,
               const std::filesystem::path& output = {});

    /// Call once. It ends early after a signal.
    void read(const Visitor& visit);

    /// The good moves of a bad game are then visited too.
    bool keeps_partial = false;
    bool shows_bar = true;

    void fail(std::string_view message);
    [[nodiscard]] std::size_t failures() const { return failures_; }

    /// Success if every game was good, and no signal has come.
    [[nodiscard]] Exit status() const {
        return failures_ > 0 ? Exit::BadInput : unless_interrupted(Exit::Success);
    }

    [[nodiscard]] ProgressBar& bar() { return bar_; }
    /// It knows the inputs.
    [[nodiscard]] jobs::RunFiles& files() { return files_; }

private:
    void list_folder(const std::string& name, const std::filesystem::path& output);
    void read_input(std::size_t index, const Visitor& visit);

    ReadOptions options_;
    ProgressBar bar_;
    jobs::RunFiles files_{bar_.warner()};
    std::vector<Input> inputs_;
    std::size_t games_ = 0;
    std::size_t failures_ = 0;
    std::size_t skipped_files_ = 0;
};

}  // namespace chuhe::cli
