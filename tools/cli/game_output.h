#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "records/writer.h"
#include "tools/jobs/output_file.h"

namespace chuhe::cli {

/// Where games are written: standard output, one file, or a folder with a file for each game.
class GameOutput {
public:
    /// An empty `path` is standard output. Throws InputError if the path cannot be written. `run`
    /// must outlive this.
    GameOutput(std::filesystem::path path, WriteOptions options, jobs::RunFiles& run);

    /// Without a commit, tells where the games are.
    ~GameOutput();

    /// In a folder the game is named after `source`. Returns what could not be held. Throws
    /// InputError if writing fails.
    std::vector<std::string> write(const GameTree& game, const std::filesystem::path& source);
    /// False if no more games can follow, as after one in XQF on standard output.
    [[nodiscard]] bool has_room() const;
    /// Declares the games complete, so that a single file replaces an older one.
    void commit();

private:
    std::filesystem::path path_;
    const jobs::RunFiles& run_;
    Format format_;
    GameWriter writer_;
    bool is_folder_;
    std::optional<jobs::OutputFile> file_;
    std::size_t count_ = 0;
    bool is_committed_ = false;
    /// Nothing is overwritten that was not named, so further games go to NAME-2 and so on. This has
    /// the next number for each NAME.
    std::map<std::filesystem::path, std::size_t> numbers_;
};

}  // namespace chuhe::cli
