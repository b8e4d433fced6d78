#include <fmt/format.h>

#include <algorithm>

#include "engine/bench.h"
#include "records/folder.h"
#include "records/positions/position_list.h"
#include "support/mapped.h"
#include "support/refuse.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/commands/race_report.h"
#include "tools/cli/console.h"
#include "tools/cli/flags.h"
#include "tools/cli/json_output.h"
#include "tools/cli/progress.h"
#include "tools/jobs/output_file.h"
#include "tools/os/interrupt.h"
#include "tools/perft/suite_file.h"

namespace chuhe::cli {
namespace {

/// A game that starts from each position of a list.
std::vector<Game> listed_games(const std::filesystem::path& path) {
    return mapped(read_positions(path),
                  [](const ListedPosition& listed) { return Game{listed.game.position()}; });
}

class BenchCommand {
public:
    [[nodiscard]] Exit run(Command& command) {
        command.list(
            "--against", "ENGINE", against_,
            "Race a program's perft: a path, or words as for `match --engine`; repeatable");
        command.flag("--boards", boards_, "Race the bitboards against the mailbox boards");
        command.number("--perft-depth", depth_, 1, boards::kDeepestStandardCount,
                       "The depth of a race (default: 5)");
        command.number("--rounds", rounds_, 1, 1000, "How often each runner is timed (default: 5)");
        command.text("--chart", "FILE.svg", chart_, "Draw the result of a race");
        command.flag("--ablate", ablate_, "Show what each search technique saves");
        command.text("--suite", "FILE", suite_, "Use this file's positions");
        engine_flags_.declare(command);
        command.flag("--json", json_, "Print one JSON document");
        command.parse();

        const bool races = boards_ || !against_.empty();
        if (!races && (depth_ || rounds_ || chart_)) {
            refuse("--perft-depth, --rounds and --chart need --boards or --against");
        }
        if (races && ablate_) {
            refuse("give --ablate or a race (--boards, --against), not both");
        }
        if ((races || ablate_) && !engine_flags_.options().empty()) {
            refuse("--threads, --hash and --eval play no part in a race or in --ablate");
        }
        if (races) {
            return run_race();
        }
        const std::vector<Game> games = suite_ ? listed_games(*suite_) : bench_games();
        return ablate_ ? run_steps(games) : run_searches(games);
    }

private:
    static Json document_of(const BenchResult& result) {
        return {{"nodes", result.nodes},
                {"nps", result.nodes_per_second()},
                {"seconds", result.seconds()}};
    }

    [[nodiscard]] Exit run_searches(const std::vector<Game>& games) const {
        Engine engine;
        engine_flags_.apply(engine);
        const BenchResult result = run_bench(engine, games, {.depth = kBenchDepth});
        if (json_) {
            Json document = document_of(result);
            document["isa"] = tier_name();
            print_json(document);
        } else {
            show("Tier: {}\n{} nodes {} nps\n", tier_name(), result.nodes,
                 result.nodes_per_second());
        }
        return Exit::Success;
    }

    static Json document_of(const std::vector<AblationStep>& steps, int depth) {
        Json document = document_of(steps.empty() ? BenchResult{} : steps.back().result);
        document.update({{"depth", depth}, {"steps", Json::array()}});
        for (const AblationStep& step : steps) {
            document["steps"].push_back({{"name", step.name}});
            document["steps"].back().update(document_of(step.result));
        }
        return document;
    }

    static void print_steps(const std::vector<AblationStep>& steps, int depth) {
        show("\n{:<34}{:>14}{:>10}{:>16}\n", fmt::format("search to depth {}", depth), "nodes",
             "seconds", "of step above");
        for (std::size_t index = 0; index < steps.size(); ++index) {
            const BenchResult& result = steps[index].result;
            const std::uint64_t above = steps[index > 0 ? index - 1 : 0].result.nodes;
            show("{:<34}{:>14}{:>10.3f}{:>15.1f}%\n", steps[index].name, result.nodes,
                 result.seconds(),
                 above > 0 ? 100 * static_cast<double>(result.nodes) / static_cast<double>(above)
                           : 100);
        }
    }

    [[nodiscard]] Exit run_steps(const std::vector<Game>& games) const {
        const auto steps = run_ablation(games, kAblationDepth, 0, os::interrupt_token());
        const auto deep_steps =
            run_ablation(games, kDeepAblationDepth, kFirstDeepStep, os::interrupt_token());
        if (json_) {
            Json document = document_of(steps, kAblationDepth);
            document["isa"] = tier_name();
            document["deeper"] = document_of(deep_steps, kDeepAblationDepth);
            print_json(document);
        } else {
            show("{} positions, tier {}\n", games.size(), tier_name());
            print_steps(steps, kAblationDepth);
            print_steps(deep_steps, kDeepAblationDepth);
        }
        return unless_interrupted(Exit::Success);
    }

    [[nodiscard]] Exit run_race() const {
        const std::vector<boards::PerftCase> suite =
            suite_ ? deep_perft::read_suite(*suite_) : boards::standard_suite();
        jobs::RunFiles files{print_warning};
        if (suite_) {
            files.add_input(*suite_);
        }
        const std::vector programs = mapped(against_, deep_perft::PeerProgram::read);
        for (const deep_perft::PeerProgram& program : programs) {
            files.add_program(program.engine.launch);
        }
        std::optional<jobs::OutputFile> chart;
        if (chart_) {
            chart.emplace(*chart_, files);
            require_fitting_name(*chart_, ".svg");
        }
        ProgressBar bar;
        boards::RaceOptions options{.stop = os::interrupt_token(),
                                    .on_progress = bar.updater("race")};
        options.rounds = rounds_.value_or(options.rounds);

        RaceReport report{.positions = suite.size(),
                          .depth = depth_.value_or(boards::kContestDepth)};
        try {
            std::vector<boards::Guest> guests;
            for (const deep_perft::PeerProgram& program : programs) {
                guests.emplace_back(
                    [&report, index = guests.size()](const auto& task, auto shortest) {
                        return report.rivals[index].lap(task, shortest);
                    });
                report.rivals.emplace_back(deep_perft::Peer{program, options.stop, bar.warner()});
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
            bar.warn("stopped before the first round was over");
            return Exit::CheckFailed;
        } catch (const boards::WrongCount& error) {
            bar.warn(error.what());
            return Exit::CheckFailed;
        }

        if (json_) {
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

    std::vector<std::string> against_;
    bool boards_ = false;
    std::optional<int> depth_;
    std::optional<int> rounds_;
    std::optional<std::filesystem::path> chart_;
    EngineFlags engine_flags_;
    std::optional<std::filesystem::path> suite_;
    bool ablate_ = false;
    bool json_ = false;
};

}  // namespace

Exit bench_command(Command& command) {
    return BenchCommand{}.run(command);
}

}  // namespace chuhe::cli
