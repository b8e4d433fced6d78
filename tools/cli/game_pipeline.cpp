#include "tools/cli/game_pipeline.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <iostream>
#include <system_error>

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
    : flags_{flags}, stages_{stages}, interrupt_{os::interrupt_token()} {}

bool GamePipeline::leaves_standard_output_free() const {
    return !flags_.json && !flags_.output.empty() && flags_.output != "-" &&
           !fs::is_other(utf8_path(flags_.output));
}

bool GamePipeline::should_stop() const {
    return stages_ == Stages::Quick && interrupt_.stop_requested();
}

Exit GamePipeline::run(const Stage& stage) {
    const std::vector<Input> inputs = list_inputs();
    const fs::path path = flags_.output == "-" ? "" : utf8_path(flags_.output);
    if (!flags_.json || !path.empty()) {
        if (path.empty() && flags_.write_options().format == Format::Xqf &&
            os::is_terminal(os::Stream::Output)) {
            throw InputError{"XQF is not text; name a file with -o"};
        }
        output_.emplace(path, flags_.write_options());
    }

    // JSON is streamed too, so that its memory does not grow with the input.
    fmt::print("{}", flags_.json ? "{\"games\":[" : "");
    const double share = 1 / static_cast<double>(std::max<std::size_t>(inputs.size(), 1));
    for (std::size_t index = 0; index < inputs.size() && !should_stop(); ++index) {
        read_input(inputs[index], share * static_cast<double>(index), share, stage);
    }
    if (games_ == 0 && failures_ == 0 && !should_stop()) {
        fail("no game found");
    }
    bar_.clear();
    if (flags_.json) {
        fmt::print("\n],\"errors\":{}}}\n", failures_);
    }
    if (skipped_files_ > 0) {
        say(fmt::format("warning: passed over files that hold no games: {}", skipped_files_));
    }

    const bool incomplete = failures_ > 0 || should_stop();
    const auto is_output = [&path](const Input& input) {
        std::error_code ignored;
        return fs::equivalent(input.path, path, ignored);
    };
    if (incomplete && std::ranges::any_of(inputs, is_output)) {
        throw InputError{
            fmt::format("{} is left as it was, since games in it would be lost", path.string())};
    }
    if (output_) {
        output_->commit();
    }
    if (should_stop()) {
        say(fmt::format("stopped early; games written: {}", games_));
        return failures_ > 0 ? Exit::BadInput : Exit::CheckFailed;
    }
    return failures_ > 0 ? Exit::BadInput : Exit::Success;
}

std::vector<GamePipeline::Input> GamePipeline::list_inputs() {
    if (flags_.inputs.empty() && os::is_terminal(os::Stream::Input)) {
        throw InputError{"name a game file, or - for standard input"};
    }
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
            // Hidden files are passed over, and so is the folder of an earlier run's output.
            std::error_code ignored;
            if (entry->path().filename().string().starts_with('.') ||
                (fs::equivalent(entry->path(), utf8_path(flags_.output), ignored) &&
                 entry->is_directory(ignored))) {
                entry.disable_recursion_pending();
            } else if (entry->is_regular_file(ignored)) {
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
    try {
        file = input.path.empty() ? std::ifstream{} : open_input(input.path);
    } catch (const InputError& error) {
        fail(error.what());
        return;
    }
    const std::string name = input.path.empty() ? "standard input" : input.path.string();
    GameReader reader{
        input.path.empty() ? std::cin : file,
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
    for (std::optional<Reading> reading; !should_stop() && (reading = reader.next());) {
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
    if (flags_.json) {
        fmt::print("{}\n{}", games_ > 0 ? "," : "", json);
    }
    ++games_;
    if (!output_) {
        return;
    }
    constexpr std::size_t kMostLossesTold = 100;
    for (const std::string& loss : output_->write(game, input.path)) {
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
    fmt::print(stderr, "chuhe: {}\n", message);
}

void GamePipeline::fail(std::string_view message) {
    ++failures_;
    say(message);
}

}  // namespace chuhe::cli
