#include "tools/cli/game_pipeline.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iostream>
#include <memory>
#include <system_error>
#include <tuple>

#include "tools/cli/console.h"
#include "tools/cli/file_kinds.h"
#include "tools/cli/stoppable_input.h"
#include "tools/os/file.h"
#include "tools/os/interrupt.h"
#include "tools/os/terminal.h"

namespace chuhe::cli {
namespace {

namespace fs = std::filesystem;

bool is_named_as_games(const fs::path& path) {
    return has_extension(
        path, {".pgn", ".pgns", ".xqf", ".ubb", ".wxf", ".fen", ".epd", ".cbr", ".cbl", ".cbf"});
}

}  // namespace

GamePipeline::GamePipeline(const GameFileFlags& flags, Stages stages)
    : flags_{flags}, stages_{stages} {
    flags_.require_fitting_output();
    inputs_ = list_inputs();
    for (const Input& input : inputs_) {
        if (input.path.empty()) {
            files_.add_input(os::Stream::Input);
        } else if (!input.found || !has_extension(input.path, {".svg"})) {
            // The chart of an earlier run may lie among the games, and be drawn again.
            files_.add_input(input.path);
        }
    }
    files_.require_no_input(os::Stream::Output);
    const fs::path path = flags_.output == "-" ? "" : utf8_path(flags_.output);
    older_output_ = os::id_of(path);
    if (!flags_.json || !path.empty()) {
        if (path.empty() && flags_.write_options().format == Format::Xqf &&
            os::is_terminal(os::Stream::Output)) {
            throw InputError{"XQF is not text; name a file with -o"};
        }
        output_.emplace(path, flags_.write_options(), files_);
    }
}

bool GamePipeline::leaves_standard_output_free() const {
    const fs::path path = utf8_path(flags_.output);
    return !flags_.json && !path.empty() && path != "-" &&
           (!os::is_stream(path) || fs::is_directory(path));
}

Exit GamePipeline::run(const Stage& stage) {
    std::ignore = os::interrupt_token();

    // JSON is streamed too, so that its memory does not grow with the input.
    show(flags_.json ? "{\"games\":[" : "");
    const double share = 1 / static_cast<double>(std::max<std::size_t>(inputs_.size(), 1));
    for (std::size_t index = 0; index < inputs_.size() && !os::is_interrupted(); ++index) {
        read_input(inputs_[index], share * static_cast<double>(index), share, stage);
    }
    const bool stopped = os::is_interrupted();
    if (games_ == 0 && failures_ == 0 && !stopped) {
        fail("no game found");
    }
    if (failures_ == 0 && would_lose_input_) {
        fail(fmt::format("{} is not rewritten, since not all of it was read", flags_.output));
    }
    if (output_ && failures_ == 0 && !stopped) {
        output_->commit();
    }
    bar_.clear();
    if (flags_.json) {
        show(fmt::format("\n],\"errors\":{}}}\n", failures_));
    }
    if (skipped_files_ > 0) {
        say(fmt::format("warning: passed over files that hold no games: {}", skipped_files_));
    }
    if (stopped) {
        say(fmt::format("stopped early; games written: {}", games_));
    }
    if (failures_ > 0) {
        return Exit::BadInput;
    }
    return stopped ? Exit::CheckFailed : Exit::Success;
}

std::vector<GamePipeline::Input> GamePipeline::list_inputs() {
    if (flags_.inputs.empty() && os::is_terminal(os::Stream::Input)) {
        throw InputError{"name a game file, or - for standard input"};
    }
    const std::optional<os::FileId> redirected = os::id_of(os::Stream::Output);
    std::vector<Input> inputs(flags_.inputs.empty() ? 1 : 0);
    for (const std::string& name : flags_.inputs) {
        std::error_code error;
        if (name == "-" || !fs::is_directory(utf8_path(name), error)) {
            inputs.push_back({.path = name == "-" ? "" : utf8_path(name)});
            continue;
        }
        const auto first = static_cast<std::ptrdiff_t>(inputs.size());
        for (fs::recursive_directory_iterator entry{utf8_path(name), error};
             !error && entry != fs::end(entry); entry.increment(error)) {
            // Hidden files are passed over, and so are the folder of an earlier run's output and
            // the file that takes standard output.
            std::error_code ignored;
            if (entry->path().filename().string().starts_with('.') ||
                (fs::equivalent(entry->path(), utf8_path(flags_.output), ignored) &&
                 entry->is_directory(ignored))) {
                entry.disable_recursion_pending();
            } else if (entry->is_regular_file(ignored) &&
                       (!redirected || os::id_of(entry->path()) != redirected)) {
                inputs.push_back({.path = entry->path(), .found = true});
            }
        }
        if (error) {
            fail(fmt::format("cannot read all of {}: {}", name, error.message()));
        }
        std::ranges::sort(inputs.begin() + first, inputs.end(), {}, &Input::path);
    }
    return inputs;
}

void GamePipeline::read_input(const Input& input, double done_before, double share,
                              const Stage& stage) {
    std::ifstream file;
    std::unique_ptr<StoppableInput> pipe;
    const std::optional<os::FileId> id =
        input.path.empty() ? os::id_of(os::Stream::Input) : os::id_of(input.path);
    try {
        if (std::error_code ignored; input.path.empty() ? !id : fs::is_other(input.path, ignored)) {
            pipe = std::make_unique<StoppableInput>(input.path);
        } else if (!input.path.empty()) {
            file = open_input(input.path);
        }
    } catch (const InputError& error) {
        fail(error.what());
        return;
    }
    const std::string name = input.path.empty() ? "standard input" : input.path.string();
    std::istream& seekable = input.path.empty() ? std::cin : file;
    GameReader reader{
        pipe ? pipe->stream() : seekable,
        {.name = name,
         .encoding = {.preferred = flags_.encoding, .forced = flags_.input_encoding}}};
    const bool may_be_other = input.found && !is_named_as_games(input.path);
    if (may_be_other && !reader.has_signature() &&
        !has_extension(input.path, {".txt", ".htm", ".html"})) {
        ++skipped_files_;
        return;
    }
    std::error_code has_no_size;
    const auto size = static_cast<double>(fs::file_size(input.path, has_no_size));
    const bool shows_bar = stages_ == Stages::Quick && !has_no_size &&
                           (leaves_standard_output_free() || !os::is_terminal(os::Stream::Output));
    std::size_t number = 0;
    // What is read after an interruption may have been cut short by it.
    for (std::optional<Reading> reading; (reading = reader.next()) && !os::is_interrupted();) {
        ++number;
        if (may_be_other && reading->is_unread_format) {
            say("warning: passed over " + reading->error);
            return;
        }
        if (may_be_other && reading->found_nothing) {
            ++skipped_files_;
            return;
        }
        for (const std::string& warning : reading->warnings) {
            say("warning: " + warning);
            would_lose_input_ |= id && id == older_output_;
        }
        if (reading->is_page && (input.found || flags_.inputs.size() > 1)) {
            say("warning: passed over a page without moves: " + reading->error);
        } else if (!reading->is_good()) {
            fail(reading->error);
        }
        if (reading->is_good() || (flags_.keep_partial && reading->game)) {
            pass_on(*reading->game, input, number, stage);
        }
        if (shows_bar && number % 64 == 1) {
            const double part = file.good() ? static_cast<double>(file.tellg()) / size : 1;
            bar_.update(done_before + (share * part), fmt::format("{} games", games_));
        }
    }
}

void GamePipeline::pass_on(GameTree& game, const Input& input, std::size_t number,
                           const Stage& stage) {
    const auto place = [&] {
        return fmt::format("{}: game {}",
                           input.path.empty() ? "standard input" : input.path.string(), number);
    };
    if (output_ && !output_->has_room()) {
        fail(place() + ": not written, since an XQF file holds one game; give -o a folder");
        return;
    }
    const std::string json = stage(game);
    const std::vector<std::string> losses =
        output_ ? output_->write(game, input.path) : std::vector<std::string>{};
    if (flags_.json) {
        show((games_ > 0 ? ",\n" : "\n") + json);
    }
    ++games_;
    constexpr std::size_t kMostLossesTold = 100;
    for (const std::string& loss : losses) {
        if (losses_told_.size() < kMostLossesTold && losses_told_.insert(loss).second) {
            say(fmt::format("warning: {}: {}", place(), loss));
            if (losses_told_.size() == kMostLossesTold) {
                say("warning: further losses are not listed");
            }
        }
    }
}

void GamePipeline::say(std::string_view message) {
    bar_.clear();
    print_warning(message);
}

void GamePipeline::fail(std::string_view message) {
    ++failures_;
    say(message);
}

}  // namespace chuhe::cli
