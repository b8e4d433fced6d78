#include "bitboard/perft.h"

#include <chrono>
#include <filesystem>

#include "engine/options.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/commands/perft_report.h"
#include "tools/cli/commands/suite_report.h"
#include "tools/cli/console.h"
#include "tools/cli/position_flags.h"
#include "tools/cli/progress.h"
#include "tools/os/interrupt.h"

namespace chuhe::cli {
namespace {

class PerftCommand {
public:
    void declare(Command& command) {
        std::vector<std::string> board_names;
        for (const boards::Contestant& board : boards::contestants()) {
            board_names.emplace_back(board.name);
        }
        command.number("DEPTH", depth_, 0, kMaxPerftDepth, "How many plies").required();
        position_.declare(command);
        const Option divide =
            command.flag("--divide", report_.divide, "Count each first move apart");
        const Option stats =
            command.flag("--stats", stats_, "Also count the last ply's captures, checks and mates");
        const Option suite =
            command.text("--suite", "FILE", suite_, "Check a file's counts, to at most DEPTH")
                .excludes(divide);
        const Option against = command
                                   .text("--against", "ENGINE", against_,
                                         "Find where a program's moves first differ from ours: "
                                         "a path, or words as for `match --engine`")
                                   .excludes(divide)
                                   .excludes(stats);
        command.number("--threads", threads_, 1, kMaxThreads, "Threads (default: 1)");
        command.number("--hash", hash_, 0, kMostHashMegabytes,
                       "Hash table in MB (default: 0, none)");
        command.flag("--no-bulk", no_bulk_, "Make the moves of the last ply too");
        command.choice("--board", board_, board_names, "Count on a board of `bench --boards`");
        const Option out =
            command.text("--out", "DIR", out_, "Keep each finished subtree in this folder at once")
                .excludes(suite)
                .excludes(against);
        command.flag("--resume", resume_, "Go on with the count in --out").needs(out);
        command
            .value(
                "--shard", "K/N|auto",
                [this](const std::string& text) { shard_ = jobs::Shard::parse(text); },
                "Count one share of the subtrees, for `merge` to join")
            .excludes(suite)
            .excludes(against);
        report_.style.declare(command);
        command.flag("--json", report_.json, "Print one JSON document");
    }

    [[nodiscard]] Exit run() const {
        if (suite_ && position_.given()) {
            throw InputError{"give --suite or a position, not both"};
        }
        if (against_) {
            return run_against();
        }
        return suite_ ? run_suite() : run_count();
    }

private:
    static constexpr int kMostHashMegabytes = 1 << 25;

    /// Call it before options(): until then Ctrl-C ends the process, even while a large table is
    /// being cleared.
    [[nodiscard]] deep_perft::Counter new_counter() const {
        return deep_perft::Counter{
            {.board = board_.empty() ? nullptr : &boards::contestant_named(board_),
             .bulk = !no_bulk_,
             .stats = stats_,
             .hash_megabytes = static_cast<std::size_t>(hash_)}};
    }

    [[nodiscard]] deep_perft::RunOptions options(ProgressBar& bar) const {
        return {.threads = threads_,
                .shard = shard_,
                .stop = os::interrupt_token(),
                .on_progress = [&bar](double done) { bar.update(done, "perft"); }};
    }

    [[nodiscard]] Exit run_count() const {
        const deep_perft::Plan plan{position_.game().position(), depth_, stats_};
        deep_perft::Counter counter = new_counter();
        ProgressBar bar;
        deep_perft::RunOptions run_options = options(bar);
        std::optional<jobs::WorkFolder> folder;
        if (out_) {
            run_options.journal = &folder.emplace(*out_, plan.job(), shard_, resume_).journal();
        }
        const deep_perft::Totals totals = deep_perft::run(plan, counter, run_options);
        bar.clear();
        if (folder && !totals.complete()) {
            print_warning(folder->resume_advice());
        }
        return report_.print(plan, totals, shard_);
    }

    [[nodiscard]] Exit run_suite() const {
        deep_perft::Counter counter = new_counter();
        ProgressBar bar;
        SuiteReport report{report_.json, stats_};
        const auto show = [&](const deep_perft::SuiteCount& count) {
            if (report.shows(count)) {
                bar.clear();
                report.add(count);
            }
        };
        deep_perft::SuiteCheck check{depth_, stats_, counter, options(bar), show};
        try {
            check.run(*suite_);
        } catch (const InputError&) {
            report.abandon(check.result());
            throw;
        }
        bar.clear();
        return report.finish(check.result());
    }

    [[nodiscard]] Exit run_against() const {
        const deep_perft::PeerProgram program = deep_perft::PeerProgram::read(*against_);
        const std::vector games{position_.game()};
        deep_perft::Counter counter = new_counter();
        const deep_perft::RunOptions run_options{.threads = threads_,
                                                 .stop = os::interrupt_token()};
        std::optional<deep_perft::Peer> peer;
        try {
            peer.emplace(program, run_options.stop, print_warning);
        } catch (const clients::Interrupted&) {
            return report_.print({.complete = false}, program.command_line(), 0);
        }

        const auto start = std::chrono::steady_clock::now();
        const deep_perft::Comparison comparison =
            suite_ ? deep_perft::compare_suite(*suite_, depth_, *peer, counter, run_options)
                   : deep_perft::compare(games, depth_, *peer, counter, run_options);
        const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
        return report_.print(comparison, peer->name(), time.count());
    }

    int depth_ = 0;
    PositionFlags position_;
    bool stats_ = false;
    std::optional<std::filesystem::path> suite_;
    std::optional<std::string> against_;
    int threads_ = 1;
    int hash_ = 0;
    bool no_bulk_ = false;
    std::string board_;
    std::optional<std::filesystem::path> out_;
    bool resume_ = false;
    jobs::Shard shard_;
    PerftReport report_;
};

}  // namespace

void add_perft_command(Program& program) {
    program.add<PerftCommand>(
        "perft", "Count the sequences of legal moves to a depth",
        "chuhe perft 7 --threads 2 --hash 1024 --divide\n"
        "  chuhe perft 4 --against \"cmd=python3 args=gen.py proto=perftree\"");
}

}  // namespace chuhe::cli
