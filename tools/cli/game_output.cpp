#include "tools/cli/game_output.h"

#include <fmt/format.h>

#include <cerrno>
#include <cstdio>
#include <system_error>
#include <utility>

#include "support/error.h"
#include "support/path.h"
#include "tools/os/terminal.h"

namespace chuhe::cli {

namespace fs = std::filesystem;

GameOutput::GameOutput(fs::path path, WriteOptions options)
    : path_{std::move(path)},
      format_{options.format},
      writer_{options},
      is_folder_{!path_.empty() && (!path_.has_filename() || fs::is_directory(path_))} {
    if (std::error_code error; is_folder_ && !fs::create_directories(path_, error) && error) {
        throw InputError{fmt::format("cannot write {}: {}", path_.string(), error.message())};
    }
    if (!is_folder_ && !path_.empty()) {
        file_.emplace(path_);
    }
    if (path_.empty()) {
        os::make_binary(os::Stream::Output);
    }
}

bool GameOutput::has_room() const {
    const bool is_stream = path_.empty() || fs::is_other(path_);
    return format_ != Format::Xqf || count_ == 0 || !is_stream;
}

std::vector<std::string> GameOutput::write(const GameTree& game, const fs::path& source) {
    auto [bytes, warnings] = writer_.write(game);
    if (count_++ == 0 || is_folder_) {
        bytes.insert(0, writer_.preamble());
    }
    if (is_folder_) {
        fs::path name = source.empty() ? "game" : source.stem();
        write_own_file(path_ / (name += extension_of(format_)), bytes);
    } else if (format_ == Format::Xqf && count_ > 1) {
        write_own_file(path_, bytes);
        warnings.push_back(
            fmt::format("an XQF file holds one game, so the rest go to {}-2{} and so on",
                        path_.stem().string(), path_.extension().string()));
    } else if (file_) {
        file_->write(bytes);
    } else if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size()) {
        throw InputError{"cannot write to standard output: " +
                         std::generic_category().message(errno)};
    }
    return std::move(warnings);
}

void GameOutput::write_own_file(const fs::path& base, std::string_view bytes) {
    if (std::exchange(last_base_, base) != base) {
        last_number_ = is_folder_ ? 0 : 1;
    }
    fs::path path = base;
    do {
        if (++last_number_ > 1) {
            path.replace_filename(utf8_path(fmt::format("{}-{}{}", base.stem().string(),
                                                        last_number_, base.extension().string())));
        }
    } while (fs::exists(fs::symlink_status(path)));
    jobs::write_file(path, bytes);
}

void GameOutput::commit() {
    if (file_ && count_ > 0) {
        file_->commit();
    }
}

}  // namespace chuhe::cli
