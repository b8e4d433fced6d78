#include <fmt/format.h>

#include <memory_resource>
#include <span>

#include "engine/engine.h"
#include "tools/cli/commands/commands.h"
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
    program.add("perft", cli::perft_command, "Count the sequences of legal moves to a depth",
                "chuhe perft 7 --threads 2 --hash 1024 --divide\n"
                "  chuhe perft 3 --against \"cmd=python3 args=gen.py proto=perftree\"\n"
                "  chuhe perft 3 --write-suite rules.epd");
    program.add("bench", cli::bench_command, "Measure speed, with a node count that never varies",
                "chuhe bench --against ./my-engine --boards --chart race.svg");
    program.start_group("Play and analyse");
    program.add("eval", cli::eval_command, "Score a position without searching, piece by piece",
                "chuhe eval --moves \"h2e2 h9g7\"");
    program.add("search", cli::search_command,
                "Find the best move (in one second, unless told otherwise)",
                "chuhe search --moves h2e2 --depth 16 --multipv 3");
    program.add("solve", cli::solve_command, "Prove a forced mate, or that there is none",
                "chuhe solve --fen \"3k5/9/9/9/9/9/9/9/4R4/4K4 w\"");
    program.add("judge", cli::judge_command,
                "Rule on a game and say why, or list the moves that would lose by repetition",
                "chuhe judge --fen \"3k5/9/9/9/1c7/9/9/9/9/R3K4 w\" "
                "--moves \"a0b0 b5a5 b0a0 a5b5 a0b0 b5a5\"");
    program.add("annotate", cli::annotate_command,
                "Score each move of a game and mark its mistakes (default: 300 ms a move)",
                "chuhe annotate game.xqf --notation chinese -o reviewed.pgn --chart game.svg");
    program.add("serve", cli::serve_command, "Play and analyse in the browser",
                "chuhe serve --port 8080");
    program.start_group("Test engines");
    program.add("selfplay", cli::selfplay_command, "Watch Chuhe play itself",
                "chuhe selfplay --games 2 --seed 7 --pgn games.pgn");
    program.add("match", cli::match_command, "Play engines against each other, with Elo and SPRT",
                "chuhe match --engine name=Chuhe --engine cmd=fairy-stockfish "
                "--tc 2+0.02 --games 20");
    program.add("merge", cli::merge_command,
                "Join the shards of a match or a perft, or rate engines",
                "chuhe merge part1 part2 --pgn all.pgn");
    program.add("tune", cli::tune_command, "Tune an engine's numeric options by SPSA",
                "chuhe tune --engine cmd=./engine --tc 1+0.01 --out tuning "
                "--param \"name=Margin start=80 min=0 max=200 step=10\"");
    program.start_group("Files");
    program.add(
        "convert", cli::convert_command,
        "Convert games: PGN, XQF, DhtmlXQ, CBR, CBL, CBF, WXF or bare moves, in any encoding",
        "chuhe convert games/ --to pgn --notation chinese -o all.pgn");
    program.add_parent("book", "Explore openings, and make books of them",
                       "chuhe book show --moves h2e2");
    program.add("book show", cli::book_show_command, "List what a book plays in a position",
                "chuhe book show --moves \"炮二平五 马8进7\" --notation chinese");
    program.add("book build", cli::book_build_command,
                "Count what is played in games, into an OBK book",
                "chuhe book build games/ --plies 30 --min-games 2 -o mine.obk");
    program.add("book openings", cli::book_openings_command,
                "Pick distinct openings for matches to start from",
                "chuhe book openings masters.pgn --count 500 --score 60..160 -o book.epd");
    const std::string example = "chuhe tablebase generate basic --out tables --threads 4";
    program.add_parent("tablebase", "Make and check tables of exact endgame results", example);
    program.add("tablebase generate", cli::tablebase_generate_command,
                "Solve endings in which one side alone has attackers", example);
    program.add("tablebase verify", cli::tablebase_verify_command,
                "Check every entry against its moves", "chuhe tablebase verify tables --threads 4");
    program.set_translator(cli::from_fastchess);
    program.set_default(cli::speak_protocols);
    const std::span<const char* const> arguments = os::utf8_arguments(argc, argv);
    return program.run(static_cast<int>(arguments.size()), arguments.data());
}
