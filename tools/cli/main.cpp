#include <fmt/format.h>

#include <memory_resource>
#include <span>

#include "engine/engine.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/commands/fastchess.h"
#include "tools/os/command_line.h"
#include "tools/os/memory.h"
#include "tools/os/terminal.h"

int main(int argc, char** argv) {
    using namespace chuhe;
    std::pmr::set_default_resource(os::large_page_memory());
    os::make_binary(os::Stream::Input);

    cli::Program program{"chuhe",
                         "Chuhe, a Xiangqi engine. With no arguments it speaks UCI, UCCI or XBoard "
                         "on standard input.",
                         [] {
                             return fmt::format("Chuhe {} ({}, {})", version(), tier_name(),
                                                Engine{}.evaluation_name());
                         }};
    program.start_group("Count and measure");
    cli::add_perft_command(program);
    cli::add_bench_command(program);
    program.start_group("Play and analyse");
    cli::add_eval_command(program);
    cli::add_search_command(program);
    cli::add_solve_command(program);
    cli::add_judge_command(program);
    cli::add_annotate_command(program);
    cli::add_serve_command(program);
    program.start_group("Test engines");
    cli::add_selfplay_command(program);
    cli::add_match_command(program);
    cli::add_merge_command(program);
    cli::add_tune_command(program);
    program.start_group("Files");
    cli::add_convert_command(program);
    program.add_parent("book", "Explore openings, and make books of them",
                       "chuhe book show --moves h2e2");
    cli::add_book_show_command(program);
    cli::add_book_build_command(program);
    cli::add_book_openings_command(program);
    cli::add_tablebase_commands(program);
    program.set_translator(cli::from_fastchess);
    program.set_default(cli::speak_protocols);
    const std::span<const char* const> arguments = os::utf8_arguments(argc, argv);
    return program.run(static_cast<int>(arguments.size()), arguments.data());
}
