#include <fmt/format.h>

#include "tools/cli/commands/commands.h"
#include "tools/cli/commands/match_report.h"
#include "tools/cli/commands/perft_report.h"
#include "tools/cli/console.h"
#include "tools/match/runner.h"
#include "tools/perft/plan.h"

namespace chuhe::cli {
namespace {

class MergeCommand {
public:
    void declare(Command& command) {
        command.list("DIR", "", folders_, "The --out folder of each shard, or their parent")
            .required();
        output_.declare(command);
    }

    [[nodiscard]] Exit run() const {
        const jobs::ShardSet shards{folders_};
        const std::string& kind = shards.job().kind;
        if (kind == "match" || kind == "selfplay") {
            return merge_games(shards);
        }
        if (kind == deep_perft::Plan::kJobKind) {
            if (output_.pgn) {
                throw InputError{"--pgn is for games, and these folders hold a perft"};
            }
            return merge_perft(shards, output_.json);
        }
        throw InputError{fmt::format("cannot merge the work of {}", in_quotes(kind))};
    }

private:
    [[nodiscard]] Exit merge_games(const jobs::ShardSet& shards) const {
        const match::Schedule schedule = match::Schedule::of(shards.job());
        jobs::RunFiles files{print_warning};
        for (const std::filesystem::path& folder : shards.folders()) {
            jobs::add_as_input(folder, files);
        }
        MatchReport report{schedule, schedule.size(), output_, files};
        const auto add = [&report](const auto& played, const auto& now) {
            report.add(played, now);
        };
        const match::Standings standings = match::merge(schedule, shards, add, report.stop_token());
        return report.finish(standings) ? Exit::Success : Exit::CheckFailed;
    }

    std::vector<std::string> folders_;
    GameOutputFlags output_;
};

}  // namespace

void add_merge_command(Program& program) {
    program.add<MergeCommand>("merge", "Join the shards of a match or a perft",
                              "chuhe merge part1 part2 --pgn all.pgn");
}

}  // namespace chuhe::cli
