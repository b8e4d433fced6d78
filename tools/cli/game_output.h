#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/records/writer.h"
#include "tools/jobs/output_file.h"

namespace chuhe::cli {

/// Where games are written: standard output, one file, or a folder with a file for each game.
class GameOutput {
public:
    /// An empty `path` is standard output. Throws InputError if the path cannot be written.
    GameOutput(std::filesystem::path path, WriteOptions options);

    /// In a folder the game is named after `source`. Returns what could not be held. Throws
    /// InputError if writing fails.
    std::vector<std::string> write(const GameTree& game, const std::filesystem::path& source);
    /// False if no more games can follow, as after one in XQF on standard output.
    [[nodiscard]] bool has_room() const;
    /// Puts a single file in its place. With no games it leaves an older one there alone.
    void commit();

private:
    /// Writes `base` or, as nothing is overwritten that was not named, "base-2" and so on.
    void write_own_file(const std::filesystem::path& base, std::string_view bytes);

    std::filesystem::path path_;
    Format format_;
    GameWriter writer_;
    bool is_folder_;
    std::optional<jobs::OutputFile> file_;
    std::size_t count_ = 0;
    std::filesystem::path last_base_;
    std::size_t last_number_ = 0;
};

}  // namespace chuhe::cli
