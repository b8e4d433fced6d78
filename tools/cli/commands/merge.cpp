#include <set>

#include "support/refuse.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/commands/match_report.h"
#include "tools/cli/commands/perft_report.h"
#include "tools/cli/console.h"
#include "tools/cli/game_inputs.h"
#include "tools/cli/json_output.h"
#include "tools/match/rating_pool.h"
#include "tools/match/runner.h"
#include "tools/match/summary.h"
#include "tools/os/interrupt.h"
#include "tools/perft/plan.h"

namespace chuhe::cli {
namespace {

Json rating_list_json(std::span<const match::Rating> ratings, std::span<const std::string> names) {
    Json engines = Json::array();
    Json groups = Json::array();
    for (const match::Rating& rating : ratings) {
        engines.push_back({{"name", names[rating.engine]},
                           {"elo", rating.elo},
                           {"elo_error", or_null(rating.error)},
                           {"games", rating.total.games()},
                           {"wins", rating.total.wins},
                           {"draws", rating.total.draws},
                           {"losses", rating.total.losses},
                           {"repeated_pairs", rating.total.repeated_pairs},
                           {"group", rating.group + 1}});
        groups[rating.group].push_back(names[rating.engine]);
    }
    return {{"engines", engines}, {"groups", groups}};
}

/// Adds the matches in work folders, and returns the paths that hold none, and so are game files.
std::vector<std::string> add_folders(match::RatingPool& pool,
                                     const std::vector<std::string>& paths) {
    std::set<std::filesystem::path> seen;
    const auto require_once = [&seen](const std::filesystem::path& path) {
        if (std::error_code error; !seen.insert(canonical(path, error)).second && !error) {
            refuse("{} is given twice, and would count twice", path.string());
        }
    };
    std::vector<std::string> game_files;
    for (const std::string& path : paths) {
        const std::vector<jobs::StoredWork> found = jobs::all_work_under(utf8_path(path));
        for (const jobs::StoredWork& work : found) {
            require_once(work.folder);
            if (work.job.kind == "match") {
                pool.add(work, os::interrupt_token());
            } else {
                warn("passed over {}, which holds the work of {}", work.folder.string(),
                     in_quotes(work.job.kind));
            }
        }
        if (found.empty()) {
            require_once(utf8_path(path));
            game_files.push_back(path);
        }
    }
    return game_files;
}

Exit report_ratings(const std::vector<std::string>& paths, bool json) {
    match::RatingPool pool;
    GameInputs inputs{add_folders(pool, paths), {}};
    std::size_t unrated = 0;
    inputs.read([&](const GameTree& game, const GameInputs::Input& input, std::size_t) {
        unrated += pool.add(game, input.name()) ? 0U : 1U;
    });
    if (unrated > 0) {
        warn("games left out because they lack a result or two different players: {}", unrated);
    }
    if (pool.repeated_games() > 0) {
        tell("games left out because they exactly repeat another: {}", pool.repeated_games());
    }
    if (pool.names().empty() && !os::is_interrupted()) {
        refuse("no finished game between two named players was found");
    }
    const std::vector<match::Rating> ratings =
        fit_ratings(pool.scorecard(), pool.names().size(), os::interrupt_token());
    if (os::is_interrupted()) {
        refuse("stopped before the ratings were fitted");
    }
    if (json) {
        print_json(rating_list_json(ratings, pool.names()));
    } else {
        show(rating_list_text(ratings, pool.names()) + repeats_text(pool.scorecard()));
    }
    if (const std::size_t groups = ratings.back().group + 1; json && groups > 1) {
        warn("the engines fall into {} groups that never met", groups);
    }
    return inputs.failures() == 0 ? Exit::Success : Exit::BadInput;
}

Exit merge_games(const jobs::ShardSet& shards, bool allows_changed_engine,
                 const GameOutputFlags& output) {
    match::Schedule schedule = match::Schedule::of(shards.job());
    jobs::RunFiles files{print_warning};
    for (const jobs::StoredWork& shard : shards.shards()) {
        schedule.join(shard, allows_changed_engine);
        jobs::add_as_input(shard.folder, files);
    }
    const auto view = results_view(output, schedule.format());
    MatchReport report{*view, schedule.size(), output, files};
    const auto add = [&report](const auto& played, const auto& now) { report.add(played, now); };
    const auto [standings, is_complete] = match::merge(schedule, shards, add, report.stop_token());
    return report.finish(standings, is_complete) ? output.verdict_on(standings, true)
                                                 : Exit::CheckFailed;
}

}  // namespace

Exit merge_command(Command& command) {
    std::vector<std::string> folders;
    bool partial = false;
    bool ratings = false;
    bool allows_changed_engine = false;
    command
        .list("DIR", "", folders,
              "The --out folder of each shard, or their parent; with --ratings, also game files")
        .required();
    command.flag("--partial", partial, "Count what is finished of a run that is not");
    command.flag("--ratings", ratings, "Fit one rating list to all the games, of any matches");
    command.flag("--allow-changed-engine", allows_changed_engine,
                 "Join shards although an engine's program or files differ");
    const auto& output = command.shared<GameOutputFlags>();
    command.parse();

    if (ratings) {
        if (output.pgn || output.strict) {
            refuse("--pgn and --strict are for one match, and not for --ratings");
        }
        return report_ratings(folders, output.json);
    }
    using Need = jobs::ShardSet::Need;
    const jobs::ShardSet shards{folders, partial ? Need::Any : Need::Whole};
    const std::string& kind = shards.job().kind;
    if (kind == "match" || kind == "selfplay") {
        return merge_games(shards, allows_changed_engine, output);
    }
    if (kind == deep_perft::Plan::kJobKind) {
        if (output.pgn) {
            refuse("--pgn is for games, and these folders hold a perft");
        }
        return merge_perft(shards, output.json);
    }
    refuse("cannot merge the work of {}", in_quotes(kind));
}

}  // namespace chuhe::cli
