#include <fmt/format.h>

#include "tools/cli/commands/commands.h"
#include "tools/cli/commands/perft_report.h"
#include "tools/cli/commands/rating_report.h"
#include "tools/cli/commands/results_view.h"
#include "tools/cli/console.h"
#include "tools/match/runner.h"
#include "tools/perft/plan.h"

namespace chuhe::cli {
namespace {

class MergeCommand {
public:
    void declare(Command& command) {
        command
            .list(
                "DIR", "", folders_,
                "The --out folder of each shard, or their parent; with --ratings, also game files")
            .required();
        command.flag("--partial", partial_, "Count what is finished of a run that is not");
        command.flag("--ratings", ratings_, "Fit one rating list to all the games, of any matches");
        output_.declare(command);
    }

    [[nodiscard]] Exit run() const {
        if (ratings_) {
            if (output_.pgn || output_.strict) {
                throw InputError{"--pgn and --strict are for one match, and not for --ratings"};
            }
            return report_ratings(folders_, output_.json);
        }
        using Need = jobs::ShardSet::Need;
        const jobs::ShardSet shards{folders_, partial_ ? Need::Any : Need::Whole};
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
        ResultsView view{output_, schedule.format()};
        MatchReport report{view, schedule.size(), output_, files};
        const auto add = [&report](const auto& played, const auto& now) {
            report.add(played, now);
        };
        const auto [standings, is_complete] =
            match::merge(schedule, shards, add, report.stop_token());
        return report.finish(standings, is_complete) ? output_.verdict_on(standings, true)
                                                     : Exit::CheckFailed;
    }

    std::vector<std::string> folders_;
    bool partial_ = false;
    bool ratings_ = false;
    GameOutputFlags output_;
};

}  // namespace

void add_merge_command(Program& program) {
    program.add<MergeCommand>("merge", "Join the shards of a match or a perft, or rate engines",
                              "chuhe merge part1 part2 --pgn all.pgn");
}

}  // namespace chuhe::cli
