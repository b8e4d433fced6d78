#include "tools/cli/commands/bench_race.h"

#include <algorithm>

#include "tools/cli/commands/race_report.h"
#include "tools/cli/console.h"
#include "tools/cli/file_kinds.h"
#include "tools/cli/progress.h"
#include "tools/jobs/output_file.h"
#include "tools/os/interrupt.h"
#include "tools/perft/suite_file.h"

namespace chuhe::cli {

void RaceFlags::declare(Command& command) {
    command.list("--against", "ENGINE", against_,
                 "Race a program's perft: a path, or words as for `match --engine`; repeatable");
    command.flag("--boards", boards_, "Race the bitboards against the mailbox boards");
    command.number("--perft-depth", depth_, 1, boards::kDeepestStandardCount,
                   "The depth of a race (default: 5)");
    command.number("--rounds", rounds_, 1, 1000, "How often each runner is timed (default: 5)");
    command.text("--chart", "FILE.svg", chart_, "Draw the result of a race");
}

bool RaceFlags::given() const {
    const bool races = boards_ || !against_.empty();
    if (!races && (depth_ || rounds_ || chart_)) {
        throw InputError{"--perft-depth, --rounds and --chart need --boards or --against"};
    }
    return races;
}

Exit RaceFlags::run(const std::optional<std::filesystem::path>& suite_file, bool json) const {
    const std::vector<boards::PerftCase> suite =
        suite_file ? deep_perft::read_suite(*suite_file) : boards::standard_suite();
    jobs::RunFiles files{print_warning};
    if (suite_file) {
        files.add_input(*suite_file);
    }
    std::vector<deep_perft::PeerProgram> programs;
    for (const std::string& text : against_) {
        files.add_program(programs.emplace_back(deep_perft::PeerProgram::read(text)).engine.launch);
    }
    std::optional<jobs::OutputFile> chart;
    if (chart_) {
        chart.emplace(*chart_, files);
        require_fitting_name(*chart_, ".svg");
    }
    ProgressBar bar;
    boards::RaceOptions options{.stop = os::interrupt_token(),
                                .on_progress = [&bar](double done) { bar.update(done, "race"); }};
    options.rounds = rounds_.value_or(options.rounds);

    RaceReport report{.positions = suite.size(), .depth = depth_.value_or(boards::kContestDepth)};
    try {
        const auto warn = [&bar](const std::string& text) {
            bar.clear();
            print_warning(text);
        };
        std::vector<boards::Guest> guests;
        for (const deep_perft::PeerProgram& program : programs) {
            guests.emplace_back([&report, index = guests.size()](const auto& task, auto shortest) {
                return report.rivals[index].lap(task, shortest);
            });
            report.rivals.emplace_back(deep_perft::Peer{program, options.stop, warn});
        }
        report.result = boards::run_contest(
            boards::contestants().first(boards_ ? boards::contestants().size() : 0), suite,
            report.depth, options, guests);
        bar.clear();
        if (report.result.race.rounds == 0) {
            throw clients::Interrupted{};
        }
        for (deep_perft::Rival& rival : report.rivals) {
            rival.diagnose(options.stop);
        }
    } catch (const clients::Interrupted&) {
        print_warning("stopped before the first round was over");
        return Exit::CheckFailed;
    } catch (const boards::WrongCount& error) {
        bar.clear();
        print_warning(error.what());
        return Exit::CheckFailed;
    }

    if (json) {
        report.print_document();
    } else {
        report.print_table();
    }
    const bool is_complete = report.result.race.rounds == options.rounds;
    if (chart) {
        chart->write(race_chart(report));
        if (is_complete) {
            chart->commit();
        }
    }
    const bool all_right = std::ranges::none_of(report.rivals, &deep_perft::Rival::wrong);
    return all_right && is_complete ? Exit::Success : Exit::CheckFailed;
}

}  // namespace chuhe::cli
