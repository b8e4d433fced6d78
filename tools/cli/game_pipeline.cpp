#include "tools/cli/game_pipeline.h"

#include <fmt/format.h>

#include "records/folder.h"
#include "support/refuse.h"
#include "tools/cli/console.h"
#include "tools/os/file.h"
#include "tools/os/interrupt.h"
#include "tools/os/terminal.h"

namespace chuhe::cli {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> input_names(const GameFileFlags& flags) {
    const fs::path output = utf8_path(flags.output);
    if (std::error_code ignored; flags.format.empty() && !is_directory(output, ignored)) {
        require_fitting_name(output, extension_of(flags.write_options().format), ", or give --to");
    }
    if (flags.inputs.empty() && os::is_terminal(os::Stream::Input)) {
        refuse("name a game file, or - for standard input");
    }
    return flags.inputs.empty() ? std::vector<std::string>{"-"} : flags.inputs;
}

}  // namespace

void GameFileFlags::declare(Command& command) {
    command.list("FILE", "PATH", inputs,
                 "Game files or folders of them; - or none is standard input");
    command.text("-o,--output", "PATH", output,
                 "A file, or a folder/ for one file a game (default: standard output)");
    command.choice("--to", format, names_of(kFormats),
                   "The format to write (default: by the name after -o, or pgn)");
    style.declare(command);
    command.parsed("--encoding", "NAME", encoding, encoding_named,
                   "utf-8, utf-16, gb18030, gbk, big5 or windows-1252: of the output, and of "
                   "input whose own cannot be told");
    command.parsed("--input-encoding", "NAME", input_encoding, encoding_named,
                   "Of the input alone (default: by its content)");
    command.parsed("--output-encoding", "NAME", output_encoding, encoding_named,
                   "Of the output alone (default: utf-8, and gb18030 for XQF)");
    command.flag("--keep-partial", keep_partial, "Keep the good moves of a bad game");
    command.flag("--json", json, "Print JSON; games are then written only with -o");
}

WriteOptions GameFileFlags::write_options() const {
    WriteOptions options{.notation = style.notation(),
                         .encoding = output_encoding ? output_encoding : encoding};
    for (const Format known : kFormats) {
        // A diagram drops the game, so a name alone does not ask for one.
        if (format.empty()
                ? known != Format::Svg &&
                      has_extension(utf8_path(output),
                                    {extension_of(known), fmt::format(".{}", name_of(known))})
                : format == name_of(known)) {
            options.format = known;
        }
    }
    return options;
}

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
    inputs_.keeps_partial = flags_.keep_partial;
    inputs_.shows_bar = stages_ == Stages::Quick &&
                        (leaves_standard_output_free() || !os::is_terminal(os::Stream::Output));
    inputs_.read([&](GameTree& game, const Input& input, std::size_t number) {
        pass_on(game, input, number, stage);
    });
    if (games_ == 0 && inputs_.status() == Exit::Success) {
        inputs_.fail("no game found");
    }
    const Exit status = inputs_.status();
    if (output_ && status == Exit::Success) {
        output_->commit();
    }
    if (flags_.json) {
        json_.finish({{"errors", inputs_.failures()}});
    }
    if (status != Exit::Success && os::is_interrupted()) {
        bar().warn(fmt::format("stopped early; games written: {}", games_));
    }
    return status;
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
        json_.add(json);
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
