#include "engine/bench.h"

#include <fmt/format.h>

#include "records/positions/position_list.h"
#include "tools/cli/commands/bench_race.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/json_output.h"
#include "tools/cli/search_flags.h"
#include "tools/os/interrupt.h"

namespace chuhe::cli {
namespace {

/// A game that starts from each position of a list.
std::vector<Game> listed_games(const std::filesystem::path& path) {
    std::vector<Game> games;
    for (const ListedPosition& listed : read_positions(path)) {
        games.emplace_back(listed.game.position());
    }
    return games;
}

class BenchCommand {
public:
    void declare(Command& command) {
        race_.declare(command);
        command.flag("--ablate", ablate_, "Show what each search technique saves");
        command.text("--suite", "FILE", suite_, "Use this file's positions");
        engine_flags_.declare(command);
        command.flag("--json", json_, "Print one JSON document");
    }

    [[nodiscard]] Exit run() const {
        if (race_.given() && ablate_) {
            throw InputError{"give --ablate or a race (--boards, --against), not both"};
        }
        if ((race_.given() || ablate_) &&
            (engine_flags_.threads || engine_flags_.hash || !engine_flags_.eval.empty())) {
            throw InputError{"--threads, --hash and --eval play no part in a race or in --ablate"};
        }
        if (race_.given()) {
            return race_.run(suite_, json_);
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
            fmt::print("Tier: {}\n{} nodes {} nps\n", tier_name(), result.nodes,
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
        fmt::print("\n{:<34}{:>14}{:>10}{:>16}\n", fmt::format("search to depth {}", depth),
                   "nodes", "seconds", "of step above");
        for (std::size_t index = 0; index < steps.size(); ++index) {
            const BenchResult& result = steps[index].result;
            const std::uint64_t above = steps[index > 0 ? index - 1 : 0].result.nodes;
            fmt::print("{:<34}{:>14}{:>10.3f}{:>15.1f}%\n", steps[index].name, result.nodes,
                       result.seconds(),
                       above > 0
                           ? 100 * static_cast<double>(result.nodes) / static_cast<double>(above)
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
            fmt::print("{} positions, tier {}\n", games.size(), tier_name());
            print_steps(steps, kAblationDepth);
            print_steps(deep_steps, kDeepAblationDepth);
        }
        return unless_interrupted(Exit::Success);
    }

    RaceFlags race_;
    EngineFlags engine_flags_;
    std::optional<std::filesystem::path> suite_;
    bool ablate_ = false;
    bool json_ = false;
};

}  // namespace

void add_bench_command(Program& program) {
    program.add<BenchCommand>("bench", "Measure speed, with a node count that never varies",
                              "chuhe bench --against ./my-engine --boards --chart race.svg");
}

}  // namespace chuhe::cli
