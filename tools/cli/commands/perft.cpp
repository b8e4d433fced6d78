#include <filesystem>

#include "bitboard/perft.h"
#include "engine/options.h"
#include "records/folder.h"
#include "support/mapped.h"
#include "support/refuse.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/commands/difference_report.h"
#include "tools/cli/commands/perft_report.h"
#include "tools/cli/commands/suite_run.h"
#include "tools/cli/console.h"
#include "tools/cli/flags.h"
#include "tools/cli/progress.h"
#include "tools/os/interrupt.h"
#include "tools/perft/built_in_suite.h"

namespace chuhe::cli {
namespace {

class PerftCommand {
public:
    [[nodiscard]] Exit run(Command& command) {
        command.number("DEPTH", depth_, 0, kMaxPerftDepth, "How many plies").required();
        position_.declare(command);
        const Option divide =
            command.flag("--divide", report_.divide, "Count each first move apart");
        const Option stats =
            command.flag("--stats", stats_, "Also count the last ply's captures, checks and mates");
        const Option suite =
            command.text("--suite", "FILE", suite_, "Check a file's counts, to at most DEPTH")
                .excludes({divide});
        Option against =
            command.text("--against", "ENGINE", against_,
                         "Find where a program's moves differ from ours, by default in the "
                         "built-in suite of rules: a path, or words as for `match --engine`");
        against.excludes({divide, stats});
        Option write = command.text("--write-suite", "FILE", written_suite_,
                                    "Write the counts to DEPTH of the positions given, or else of "
                                    "the built-in suite of rules");
        write.excludes({divide, stats, against});
        command.number("--threads", threads_, 1, kMaxThreads, "Threads (default: 1)");
        command.number("--hash", hash_, 0, kMostHashMegabytes,
                       "Hash table in MB (default: 0, none)");
        command.flag("--no-bulk", no_bulk_, "Make the moves of the last ply too");
        command.choice("--board", board_,
                       mapped(boards::contestants(),
                              [](const auto& board) { return std::string{board.name}; }),
                       "Count on a board of `bench --boards`");
        const Option out =
            command.text("--out", "DIR", out_, "Keep each finished subtree in this folder at once")
                .excludes({suite, write, against});
        command.flag("--resume", resume_, "Go on with the count in --out").needs(out);
        command
            .parsed("--shard", "K/N|auto", shard_, jobs::Shard::parse,
                    "Count one share of the subtrees, for `merge` to join")
            .excludes({suite, write, against});
        report_.style.declare(command);
        command.flag("--json", report_.json, "Print one JSON document");
        command.parse();

        if (suite_ && position_.given()) {
            refuse("give --suite or a position, not both");
        }
        if (depth_ == 0 && (against_ || written_suite_)) {
            refuse("--against and --write-suite need a depth of at least 1");
        }
        const std::optional<Game> game =
            position_.given() ? std::optional{position_.game()} : std::nullopt;
        // Until the interrupt token is taken Ctrl-C ends the process, even while a large table is
        // being cleared.
        deep_perft::Counter counter{
            {.board = board_.empty() ? nullptr : &boards::contestant_named(board_),
             .bulk = !no_bulk_,
             .stats = stats_,
             .hash_megabytes = static_cast<std::size_t>(hash_)}};
        const deep_perft::RunOptions options{
            .threads = threads_, .shard = shard_, .stop = os::interrupt_token()};
        if (against_) {
            return run_against(game, counter, options);
        }
        return suite_ || written_suite_
                   ? run_suite(game, counter, options)
                   : run_count(game.value_or(Game{}).position(), counter, options);
    }

private:
    static constexpr int kMostHashMegabytes = 1 << 25;

    [[nodiscard]] Exit run_count(const Position& position, deep_perft::Counter& counter,
                                 deep_perft::RunOptions options) const {
        using Cut = deep_perft::Plan::Cut;
        const Cut unstored = report_.divide ? Cut::Divided : Cut::Fastest;
        const deep_perft::Plan plan{position, depth_, stats_,
                                    out_ || shard_.count > 1 ? Cut::Stored : unstored};
        ProgressBar bar;
        options.on_progress = bar.updater("perft");
        std::optional<jobs::WorkFolder> folder;
        if (out_) {
            options.journal = &folder.emplace(*out_, plan.job(), shard_, resume_).journal();
        }
        const deep_perft::Totals totals = deep_perft::run(plan, counter, options);
        bar.clear();
        if (folder && !totals.complete()) {
            print_warning(folder->resume_advice());
        }
        return report_.print(plan, totals, shard_);
    }

    [[nodiscard]] Exit run_suite(const std::optional<Game>& game, deep_perft::Counter& counter,
                                 const deep_perft::RunOptions& options) const {
        jobs::RunFiles files{print_warning};
        std::optional<jobs::OutputFile> output;
        if (written_suite_) {
            require_fitting_name(*written_suite_, ".epd");
            if (suite_ || position_.file()) {
                files.add_input(suite_ ? *suite_ : utf8_path(*position_.file()));
            }
            output.emplace(*written_suite_, files);
        }
        SuiteRun run{{depth_, stats_, report_.json, options, output ? &*output : nullptr}, counter};
        if (suite_) {
            return run.run(*suite_);
        }
        if (game) {
            return run.run(std::vector<boards::PerftCase>{{game->position()}});
        }
        std::vector<boards::PerftCase> cases{
            {.position = Position::start(), .name = "the starting position"}};
        for (const deep_perft::SuitePart& part : deep_perft::built_in_suite(depth_)) {
            cases.insert(cases.end(), part.cases.begin(), part.cases.end());
        }
        return run.run(cases);
    }

    [[nodiscard]] Exit run_against(const std::optional<Game>& game, deep_perft::Counter& counter,
                                   deep_perft::RunOptions options) const {
        const deep_perft::PeerProgram program = deep_perft::PeerProgram::read(*against_);
        ProgressBar bar;
        options.on_progress = bar.updater("compare");
        try {
            deep_perft::Peer peer{program, options.stop, bar.warner()};
            deep_perft::Comparer comparer{peer, counter, options};
            deep_perft::Comparison result;
            if (suite_) {
                result = comparer.compare_suite(*suite_, depth_);
            } else {
                result =
                    game ? comparer.compare_game(*game, depth_) : comparer.compare_built_in(depth_);
            }
            bar.clear();
            return print_comparison(result, peer.name(), report_.json);
        } catch (const clients::Interrupted&) {
            return print_comparison({.complete = false}, program.command_line(), report_.json);
        }
    }

    int depth_ = 0;
    PositionFlags position_;
    bool stats_ = false;
    std::optional<std::filesystem::path> suite_;
    std::optional<std::filesystem::path> written_suite_;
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

Exit perft_command(Command& command) {
    return PerftCommand{}.run(command);
}

}  // namespace chuhe::cli
