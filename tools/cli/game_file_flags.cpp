#include "tools/cli/game_file_flags.h"

#include <fmt/format.h>

#include "records/folder.h"

namespace chuhe::cli {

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

void GameFileFlags::require_fitting_output() const {
    const std::filesystem::path path = utf8_path(output);
    if (std::error_code ignored; format.empty() && !is_directory(path, ignored)) {
        require_fitting_name(path, extension_of(write_options().format), ", or give --to");
    }
}

}  // namespace chuhe::cli
