#include "tools/cli/commands/rating_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "tools/cli/commands/match_json.h"
#include "tools/cli/console.h"
#include "tools/cli/game_inputs.h"
#include "tools/match/rating_pool.h"
#include "tools/match/summary.h"
#include "tools/os/interrupt.h"

namespace chuhe::cli {
namespace {

namespace fs = std::filesystem;

struct RatingSources {
    std::vector<jobs::StoredWork> folders;
    std::vector<std::string> game_files;
    std::set<fs::path> seen;

    void add(const std::string& name) {
        const fs::path path = utf8_path(name);
        const std::vector<jobs::StoredWork> found = jobs::all_work_under(path);
        for (const jobs::StoredWork& work : found) {
            require_once(work.folder);
            folders.push_back(work);
        }
        if (found.empty()) {
            require_once(path);
            game_files.push_back(name);
        }
    }

    void require_once(const fs::path& path) {
        std::error_code error;
        const fs::path place = fs::canonical(path, error);
        if (!error && !seen.insert(place).second) {
            throw InputError{
                fmt::format("{} is given twice, and would count twice", path.string())};
        }
    }
};

/// Returns whether all could be read.
bool add_records(match::RatingPool& pool, const std::vector<std::string>& names) {
    GameInputs inputs{names, {}};
    std::size_t unrated = 0;
    inputs.read([&](const Reading& reading, const GameInputs::Input&, std::size_t) {
        unrated += reading.is_good() && !pool.add(*reading.game) ? 1U : 0U;
    });
    if (unrated > 0) {
        print_warning(fmt::format(
            "warning: games left out because they lack a result or two different players: {}",
            unrated));
    }
    return inputs.failures() == 0;
}

}  // namespace

Exit report_ratings(const std::vector<std::string>& paths, bool json) {
    RatingSources sources;
    for (const std::string& path : paths) {
        sources.add(path);
    }
    match::RatingPool pool;
    for (const jobs::StoredWork& work : sources.folders) {
        if (work.job.kind == "match") {
            pool.add(work, os::interrupt_token());
        } else {
            print_warning(fmt::format("warning: passed over {}, which holds the work of {}",
                                      work.folder.string(), in_quotes(work.job.kind)));
        }
    }
    const bool all_read = add_records(pool, sources.game_files);
    if (pool.names().empty() && !os::is_interrupted()) {
        throw InputError{"no finished game between two named players was found"};
    }
    const std::vector<match::Rating> ratings =
        fit_ratings(pool.scorecard(), pool.names().size(), os::interrupt_token());
    if (os::is_interrupted()) {
        throw InputError{"stopped before the ratings were fitted"};
    }
    if (json) {
        print_json(match_json::rating_list(ratings, pool.names()));
    } else {
        show(rating_list_text(ratings, pool.names()) + repeats_text(pool.scorecard()));
    }
    if (const std::size_t groups = ratings.back().group + 1; json && groups > 1) {
        print_warning(
            fmt::format("warning: the engines fall into {} groups that never met", groups));
    }
    return all_read ? Exit::Success : Exit::BadInput;
}

}  // namespace chuhe::cli
