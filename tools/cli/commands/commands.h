// Each command lives in the file of its name, and main.cpp lists them all.
#pragma once

#include <string>
#include <vector>

#include "tools/cli/arguments.h"

namespace chuhe::cli {

Exit perft_command(Command& command);
Exit bench_command(Command& command);
Exit eval_command(Command& command);
Exit search_command(Command& command);
Exit solve_command(Command& command);
Exit judge_command(Command& command);
Exit selfplay_command(Command& command);
Exit match_command(Command& command);
Exit merge_command(Command& command);
Exit tune_command(Command& command);
Exit convert_command(Command& command);
Exit tablebase_generate_command(Command& command);
Exit tablebase_verify_command(Command& command);
Exit book_build_command(Command& command);
Exit book_show_command(Command& command);
Exit book_openings_command(Command& command);
Exit annotate_command(Command& command);
Exit serve_command(Command& command);

/// With no arguments the program is an engine on standard input.
[[nodiscard]] Exit speak_protocols();

/// Puts a command line in the manner of fastchess, with single dashes, into our own flags. Any
/// other comes back as it is. Throws InputError, with what to write instead, for a flag that has no
/// twin.
[[nodiscard]] std::vector<std::string> from_fastchess(std::vector<std::string> arguments);

}  // namespace chuhe::cli
