#include "tools/cli/commands/bench_race.h"

#include <fmt/format.h>

#include <algorithm>

#include "tools/cli/commands/race_chart.h"
#include "tools/cli/commands/race_report.h"
#include "tools/cli/console.h"
#include "tools/cli/file_kinds.h"
#include "tools/cli/progress.h"
#include "tools/jobs/output_file.h"
#include "tools/os/interrupt.h"
#include "tools/perft/rival.h"
#include "tools/perft/suite_file.h"

namespace chuhe::cli {
namespace {

using deep_perft::PeerProgram;
using deep_perft::Rival;

jobs::RunFiles files_of_race(const std::optional<std::filesystem::path>& suite,
                             const std::vector<PeerProgram>& programs) {
    jobs::RunFiles files{print_warning};
    if (suite) {
        files.add_input(*suite);
    }
    for (const PeerProgram& program : programs) {
        files.add_program(program.engine.launch);
    }
    return files;
}

/// Two builds of one engine call themselves the same, so then they go by their command lines.
std::string name_in_race(const deep_perft::Peer& peer, std::span<Rival> all) {
    const auto namesakes = std::ranges::count_if(
        all, [&peer](Rival& other) { return other.peer().own_name() == peer.own_name(); });
    const bool is_known_by_own_name =
        peer.program().name.empty() && !peer.own_name().empty() && namesakes == 1;
    return is_known_by_own_name ? peer.own_name() : peer.name();
}

/// Where its first mistake comes from.
std::optional<deep_perft::Difference> diagnose(Rival& rival, const std::stop_token& stop) {
    const std::optional<Rival::Mistake>& mistake = rival.mistake();
    if (!mistake) {
        return std::nullopt;
    }
    deep_perft::Counter counter{{}};
    try {
        return deep_perft::compare(std::vector{Game{mistake->position}}, mistake->depth,
                                   rival.peer(), counter, {.stop = stop})
            .difference;
    } catch (const InputError& error) {
        // It no longer starts, which is no reason to lose the others' results.
        print_warning(error.what());
        return std::nullopt;
    }
}

std::vector<RivalRow> rows_of(std::span<Rival> rivals, std::span<const boards::Speed> speeds,
                              const std::stop_token& stop) {
    std::vector<RivalRow> rows;
    for (Rival& rival : rivals) {
        rows.push_back(
            {.name = name_in_race(rival.peer(), rivals),
             .command = rival.peer().program().command_line(),
             .speed = rival.has_broken_down() ? std::nullopt : std::optional{speeds[rows.size()]},
             .is_rough = rival.is_rough(),
             .wrong = rival.wrong(),
             .mistake = rival.mistake() ? rival.mistake()->text : "",
             .difference = diagnose(rival, stop)});
    }
    return rows;
}

}  // namespace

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
    std::vector<PeerProgram> programs;
    programs.reserve(against_.size());
    for (const std::string& text : against_) {
        programs.push_back(PeerProgram::read(text));
    }
    ProgressBar bar;
    boards::RaceOptions options{.stop = os::interrupt_token(),
                                .on_progress = [&bar](double done) { bar.update(done, "race"); }};
    options.rounds = rounds_.value_or(options.rounds);
    jobs::RunFiles files = files_of_race(suite_file, programs);
    std::optional<jobs::OutputFile> chart;
    if (chart_) {
        chart.emplace(*chart_, files);
        require_fitting_name(*chart_, ".svg");
    }

    RaceReport report{.positions = suite.size(), .depth = depth_.value_or(boards::kContestDepth)};
    try {
        const auto warn = [&bar](const std::string& text) {
            bar.clear();
            print_warning(text);
        };
        std::vector<Rival> rivals;
        std::vector<boards::Guest> guests;
        for (const PeerProgram& program : programs) {
            guests.emplace_back([&rivals, index = rivals.size()](const auto& task, auto shortest) {
                return rivals[index].lap(task, shortest);
            });
            rivals.emplace_back(deep_perft::Peer{program, options.stop, warn});
        }
        report.result = boards::run_contest(
            boards::contestants().first(boards_ ? boards::contestants().size() : 0), suite,
            report.depth, options, guests);
        bar.clear();
        if (report.result.race.rounds == 0) {
            throw clients::Interrupted{};
        }
        report.rivals = rows_of(rivals, report.result.guests, options.stop);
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
    const bool all_right =
        std::ranges::all_of(report.rivals, [](const RivalRow& row) { return row.wrong == 0; });
    return all_right && is_complete ? Exit::Success : Exit::CheckFailed;
}

}  // namespace chuhe::cli
