// Each command lives in the file of its name, and adds itself to the program.
#pragma once

#include "tools/cli/arguments.h"

namespace chuhe::cli {

void add_perft_command(Program& program);
void add_bench_command(Program& program);
void add_eval_command(Program& program);
void add_search_command(Program& program);
void add_solve_command(Program& program);
void add_judge_command(Program& program);
void add_selfplay_command(Program& program);
void add_match_command(Program& program);
void add_merge_command(Program& program);
void add_tune_command(Program& program);
void add_convert_command(Program& program);
void add_tablebase_commands(Program& program);
void add_book_build_command(Program& program);
void add_book_show_command(Program& program);
void add_book_openings_command(Program& program);
void add_annotate_command(Program& program);
void add_serve_command(Program& program);

/// With no arguments the program is an engine on standard input.
[[nodiscard]] Exit speak_protocols();

}  // namespace chuhe::cli
