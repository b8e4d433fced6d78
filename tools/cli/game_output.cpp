#include "tools/cli/game_output.h"

#include <fmt/format.h>

#include <system_error>
#include <tuple>
#include <utility>

#include "support/refuse.h"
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
        refuse("cannot write {}: {}", path_.string(), error.message());
    }
    if (path_.empty()) {
        os::make_binary(os::Stream::Output);
    } else if (is_folder_) {
        os::survive_closed_pipes();
    } else {
        // Bare positions are no new form of the games that they came from.
        if (holds_games(format_)) {
            run.allow_rewriting(path_);
        }
        file_.emplace(path_, run);
    }
}

GameOutput::~GameOutput() {
    if (is_committed_ || numbers_.empty()) {
        return;
    }
    // The run has failed already, so this is only tried.
    std::ignore = os::sync_many(numbers_.begin()->first.parent_path());
    if (is_folder_) {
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
        name = path_ / (name += extension_of(format_));
        jobs::write_new_file(name, numbers_.try_emplace(name, 1).first->second, bytes);
    } else if (!has_room_for_many(format_) && count_ > 1) {
        const fs::path name =
            jobs::write_new_file(path_, numbers_.try_emplace(path_, 2).first->second, bytes);
        if (count_ == 2) {
            warnings.push_back(
                fmt::format("an {} file holds one game, so the rest go to {} and so on",
                            format_ == Format::Xqf ? "XQF" : "SVG", name.string()));
        }
    } else if (file_) {
        file_->write(bytes);
    } else {
        show(bytes);
        require_output();
    }
    return std::move(warnings);
}

void GameOutput::commit() {
    if (!numbers_.empty() && !os::sync_many(numbers_.begin()->first.parent_path())) {
        refuse("cannot write {}: {}", path_.string(), os::last_error());
    }
    if (file_) {
        file_->commit();
    }
    is_committed_ = true;
}

}  // namespace chuhe::cli
