#include <memory_resource>
#include <string>

#include "engine/engine.h"
#include "tools/cli/commands/commands.h"
#include "tools/os/large_pages.h"

int main(int argc, char** argv) {
    using namespace chuhe;
    std::pmr::set_default_resource(os::large_page_memory());

    cli::Program program{"chuhe",
                         "Chuhe, a Xiangqi engine. With no arguments it speaks UCI, UCCI or XBoard "
                         "on standard input.",
                         "Chuhe " + std::string{version()} + " (" + std::string{tier_name()} + ")"};
    cli::add_perft_command(program);
    cli::add_bench_command(program);
    cli::add_eval_command(program);
    cli::add_search_command(program);
    cli::add_solve_command(program);
    cli::add_judge_command(program);
    cli::add_selfplay_command(program);
    cli::add_match_command(program);
    cli::add_merge_command(program);
    cli::add_convert_command(program);
    cli::add_annotate_command(program);
    cli::add_serve_command(program);
    cli::add_protocols(program);
    return program.run(argc, argv);
}
