#include "tools/cli/game_pipeline.h"

#include <fmt/format.h>

#include "support/refuse.h"
#include "tools/cli/console.h"
#include "tools/os/file.h"
#include "tools/os/interrupt.h"
#include "tools/os/terminal.h"

namespace chuhe::cli {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> input_names(const GameFileFlags& flags) {
    flags.require_fitting_output();
    if (flags.inputs.empty() && os::is_terminal(os::Stream::Input)) {
        refuse("name a game file, or - for standard input");
    }
    return flags.inputs.empty() ? std::vector<std::string>{"-"} : flags.inputs;
}

}  // namespace

GamePipeline::GamePipeline(const GameFileFlags& flags, Stages stages)
    : flags_{flags},
      stages_{stages},
      inputs_{input_names(flags),
              {.encoding = {.preferred = flags.encoding, .forced = flags.input_encoding}},
              utf8_path(flags.output)} {
    const fs::path path = flags_.output == "-" ? "" : utf8_path(flags_.output);
    if (!flags_.json || !path.empty()) {
        if (path.empty() && flags_.write_options().format == Format::Xqf &&
            os::is_terminal(os::Stream::Output)) {
            refuse("XQF is not text; name a file with -o");
        }
        output_.emplace(path, flags_.write_options(), files());
    }
}

bool GamePipeline::leaves_standard_output_free() const {
    const fs::path path = utf8_path(flags_.output);
    return !flags_.json && !path.empty() && path != "-" &&
           (!os::is_stream(path) || fs::is_directory(path));
}

Exit GamePipeline::run(const Stage& stage) {
    // JSON is streamed too, so that its memory does not grow with the input.
    show(flags_.json ? "{\"games\":[" : "");
    const auto visit = [&](Reading& reading, const Input& input, std::size_t number) {
        if (reading.is_good() || (flags_.keep_partial && reading.game)) {
            pass_on(*reading.game, input, number, stage);
        }
    };
    inputs_.read(visit, stages_ == Stages::Quick && (leaves_standard_output_free() ||
                                                     !os::is_terminal(os::Stream::Output)));
    const bool stopped = os::is_interrupted();
    if (games_ == 0 && inputs_.failures() == 0 && !stopped) {
        inputs_.fail("no game found");
    }
    if (output_ && inputs_.failures() == 0 && !stopped) {
        output_->commit();
    }
    if (flags_.json) {
        show("\n],\"errors\":{}}}\n", inputs_.failures());
    }
    if (stopped) {
        bar().warn(fmt::format("stopped early; games written: {}", games_));
    }
    if (inputs_.failures() > 0) {
        return Exit::BadInput;
    }
    return stopped ? Exit::CheckFailed : Exit::Success;
}

void GamePipeline::pass_on(GameTree& game, const Input& input, std::size_t number,
                           const Stage& stage) {
    const auto place = [&] { return fmt::format("{}: game {}", input.name(), number); };
    if (output_ && !output_->has_room()) {
        inputs_.fail(place() +
                     ": not written, since an XQF or SVG file holds one game; give -o a folder");
        return;
    }
    Json json = stage(game, input);
    const std::vector<std::string> losses =
        output_ ? output_->write(game, input.path) : std::vector<std::string>{};
    if (flags_.json) {
        Json& tags = json["tags"] = Json::object();
        for (const auto& [name, value] : game.tags()) {
            tags[name] = value;
        }
        show((games_ > 0 ? ",\n" : "\n") + json_text(json));
    }
    ++games_;
    constexpr std::size_t kMostLossesTold = 100;
    for (const std::string& loss : losses) {
        if (losses_told_.size() < kMostLossesTold && losses_told_.insert(loss).second) {
            bar().warn(fmt::format("warning: {}: {}", place(), loss));
            if (losses_told_.size() == kMostLossesTold) {
                bar().warn("warning: further losses are not listed");
            }
        }
    }
}

}  // namespace chuhe::cli
