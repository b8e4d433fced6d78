#include "tools/cli/game_inputs.h"

#include <fmt/format.h>

#include <array>
#include <chrono>
#include <iostream>
#include <istream>
#include <memory>
#include <streambuf>
#include <system_error>
#include <tuple>
#include <utility>

#include "records/folder.h"
#include "support/path.h"
#include "support/refuse.h"
#include "tools/os/descriptor.h"
#include "tools/os/file.h"
#include "tools/os/interrupt.h"

namespace chuhe::cli {
namespace {

/// A pipe or a terminal, read so that an interruption ends the wait for it. The stream then fails.
class StoppableInput : private std::streambuf {
public:
    /// An empty `path` is standard input. Throws InputError if it cannot be opened.
    explicit StoppableInput(const std::filesystem::path& path)
        : file_{path.empty() ? os::duplicate(os::Stream::Input)
                             : os::open_file(path, os::Access::Read)} {
        if (!file_.is_open()) {
            const std::string cause = os::last_error();
            refuse("cannot read {}: {}", path.empty() ? "standard input" : path.string(), cause);
        }
    }

    [[nodiscard]] std::istream& stream() { return stream_; }

private:
    int_type underflow() override {
        while (!os::is_interrupted()) {
            if (!os::wait_for_input(file_, std::chrono::milliseconds{100})) {
                continue;
            }
            const std::int64_t count = os::read_some(file_, buffer_);
            if (count < 0) {
                break;
            }
            setg(buffer_.data(), buffer_.data(), buffer_.data() + count);
            return count == 0 ? traits_type::eof() : traits_type::to_int_type(buffer_[0]);
        }
        // The stream catches this, and turns bad. An end of file would make half a game look whole.
        refuse("reading stopped");
    }

    os::Descriptor file_;
    std::array<char, std::size_t{1} << 16> buffer_{};
    std::istream stream_{this};
};

namespace fs = std::filesystem;

}  // namespace

std::string GameInputs::Input::name() const {
    return path.empty() ? "standard input" : path.string();
}

GameInputs::GameInputs(const std::vector<std::string>& names, ReadOptions options,
                       const fs::path& output)
    : options_{std::move(options)} {
    for (const std::string& name : names) {
        if (std::error_code ignored; name != "-" && fs::is_directory(utf8_path(name), ignored)) {
            list_folder(name, output);
        } else {
            inputs_.push_back({.path = name == "-" ? "" : utf8_path(name)});
        }
    }
    for (const Input& input : inputs_) {
        if (input.path.empty()) {
            files_.add_input(os::Stream::Input);
        } else if (!input.found || !has_extension(input.path, {".svg"})) {
            // The chart of an earlier run may lie among the games, and be drawn again.
            files_.add_input(input.path);
        }
    }
    files_.require_no_input(os::Stream::Output);
}

void GameInputs::list_folder(const std::string& name, const fs::path& output) {
    const std::optional<os::FileId> redirected = os::id_of(os::Stream::Output);
    // These are the folder of an earlier run's output, and the file that takes standard output.
    const auto is_output = [&](const fs::path& path) {
        std::error_code ignored;
        return (fs::equivalent(path, output, ignored) && fs::is_directory(path, ignored)) ||
               (redirected && os::id_of(path) == redirected);
    };
    std::error_code error;
    for (fs::path& path : files_under(utf8_path(name), error, is_output)) {
        inputs_.push_back({.path = std::move(path), .found = true});
    }
    if (error) {
        fail(fmt::format("cannot read all of {}: {}", name, error.message()));
    }
}

void GameInputs::read(const Visitor& visit) {
    std::ignore = os::interrupt_token();
    for (std::size_t index = 0; index < inputs_.size() && !os::is_interrupted(); ++index) {
        read_input(index, visit);
    }
    bar_.clear();
    if (skipped_files_ > 0) {
        bar_.warn(fmt::format("warning: passed over files that hold no games: {}", skipped_files_));
    }
}

void GameInputs::read_input(std::size_t index, const Visitor& visit) {
    const Input& input = inputs_[index];
    if (input.found && is_named_as_no_games(input.path)) {
        ++skipped_files_;
        return;
    }
    std::ifstream file;
    std::unique_ptr<StoppableInput> pipe;
    try {
        if (std::error_code ignored; input.path.empty() ? !os::id_of(os::Stream::Input)
                                                        : fs::is_other(input.path, ignored)) {
            pipe = std::make_unique<StoppableInput>(input.path);
        } else if (!input.path.empty()) {
            file = open_input(input.path);
        }
    } catch (const InputError& error) {
        fail(error.what());
        return;
    }
    std::istream& seekable = input.path.empty() ? std::cin : file;
    options_.name = input.name();
    GameReader reader{pipe ? pipe->stream() : seekable, options_};
    std::error_code has_no_size;
    const auto size = static_cast<double>(fs::file_size(input.path, has_no_size));
    std::size_t number = 0;
    // What is read after an interruption may have been cut short by it.
    for (std::optional<Reading> reading; (reading = reader.next()) && !os::is_interrupted();) {
        ++number;
        if (input.found && is_other_file(input.path, *reading)) {
            if (reading->is_unread_format) {
                bar_.warn("warning: passed over " + reading->error);
            } else {
                ++skipped_files_;
            }
            return;
        }
        for (const std::string& warning : reading->warnings) {
            bar_.warn("warning: " + warning);
        }
        if (reading->is_page && (input.found || inputs_.size() > 1)) {
            bar_.warn("warning: passed over a page without moves: " + reading->error);
        } else if (!reading->is_good()) {
            fail(reading->error);
        }
        if (reading->is_good() || (keeps_partial && reading->game)) {
            visit(*reading->game, input, number);
        }
        ++games_;
        if (shows_bar && !has_no_size && number % 64 == 1) {
            const double part = file.good() ? static_cast<double>(file.tellg()) / size : 1;
            bar_.update((static_cast<double>(index) + part) / static_cast<double>(inputs_.size()),
                        fmt::format("{} games", games_));
        }
    }
}

void GameInputs::fail(std::string_view message) {
    ++failures_;
    bar_.warn(message);
}

}  // namespace chuhe::cli
