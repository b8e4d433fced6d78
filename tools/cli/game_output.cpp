#include "tools/cli/game_output.h"

#include <fmt/format.h>

#include <cstdio>
#include <system_error>
#include <utility>

#include "support/error.h"
#include "tools/cli/console.h"
#include "tools/os/file.h"
#include "tools/os/interrupt.h"
#include "tools/os/terminal.h"

namespace chuhe::cli {

namespace fs = std::filesystem;

GameOutput::GameOutput(fs::path path, WriteOptions options, jobs::RunFiles& run)
    : path_{std::move(path)},
      run_{run},
      format_{options.format},
      writer_{options},
      is_folder_{!path_.empty() && (!path_.has_filename() || fs::is_directory(path_))} {
    if (std::error_code error; is_folder_ && !fs::create_directories(path_, error) && error) {
        throw InputError{fmt::format("cannot write {}: {}", path_.string(), error.message())};
    }
    if (path_.empty()) {
        os::make_binary(os::Stream::Output);
    } else if (is_folder_) {
        os::survive_closed_pipes();
    } else {
        // Bare positions are no new form of the games that they came from.
        using Mode = jobs::OutputFile::Mode;
        file_.emplace(path_, holds_games(format_) ? Mode::Rewrite : Mode::Pieces, run);
    }
}

GameOutput::~GameOutput() {
    if (last_file_.number == 0) {
        return;
    }
    os::sync_folder(last_base_.parent_path());
    if (is_folder_ && !is_committed_) {
        run_.tell("what was finished is in " + path_.string());
    }
}

bool GameOutput::has_room() const {
    return has_room_for_many(format_) || count_ == 0 || !(path_.empty() || os::is_stream(path_)) ||
           is_folder_;
}

std::vector<std::string> GameOutput::write(const GameTree& game, const fs::path& source) {
    auto [bytes, warnings] = writer_.write(game);
    if (count_++ == 0 || is_folder_) {
        bytes.insert(0, writer_.preamble());
    }
    if (is_folder_) {
        fs::path name = source.empty() ? "game" : source.stem();
        write_own_file(path_ / (name += extension_of(format_)), bytes);
    } else if (!has_room_for_many(format_) && count_ > 1) {
        write_own_file(path_, bytes);
        if (count_ == 2) {
            warnings.push_back(
                fmt::format("an {} file holds one game, so the rest go to {} and so on",
                            format_ == Format::Xqf ? "XQF" : "SVG", last_file_.path.string()));
        }
    } else if (file_) {
        file_->write(bytes);
    } else {
        show(bytes);
        if (std::ferror(stdout) != 0) {
            throw InputError{output_failure()};
        }
    }
    return std::move(warnings);
}

void GameOutput::write_own_file(const fs::path& base, std::string_view bytes) {
    const std::size_t first = is_folder_ ? 1 : 2;
    last_file_ = jobs::OutputFile::write_new(
        base, base == last_base_ ? last_file_.number + 1 : first, bytes);
    last_base_ = base;
}

void GameOutput::commit() {
    if (file_) {
        file_->commit();
    }
    is_committed_ = true;
}

}  // namespace chuhe::cli
