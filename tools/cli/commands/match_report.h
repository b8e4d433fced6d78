#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "tools/cli/move_style.h"
#include "tools/cli/progress.h"
#include "tools/jobs/growing_file.h"
#include "tools/match/standings.h"

namespace chuhe::cli {

/// The flags that say where games go and how they look: --json, --pgn and --notation.
struct GameOutputFlags {
    bool json = false;
    std::optional<std::filesystem::path> pgn;
    MoveStyle style;

    void declare(Command& command);
};

/// What `selfplay`, `match` and `merge` print. Each game is written as it comes, and not kept.
class MatchReport {
public:
    /// `schedule` must outlive the report. `games` is how many are to come at most.
    MatchReport(const match::Schedule& schedule, std::uint64_t games, GameOutputFlags flags);

    /// Writes the games to one more PGN file.
    void copy_pgn_to(const std::filesystem::path& path);

    void start();
    /// Redraws the board of the one game in progress, if a person is watching self-play.
    void show_move(const match::PlayedGame& played);
    void add(const match::PlayedGame& played, const match::Standings& standings);
    /// `complete` is false after an interruption.
    void finish(const match::Standings& standings, bool complete);

private:
    void print_whole_game(const match::PlayedGame& played) const;
    void print_json_game(const match::PlayedGame& played, bool is_first) const;
    void erase_live_board();

    const match::Schedule& schedule_;
    std::uint64_t games_;
    GameOutputFlags flags_;
    std::vector<jobs::GrowingFile> pgn_files_;
    ProgressBar progress_;
    bool shows_live_board_;
    std::size_t live_lines_ = 0;
};

}  // namespace chuhe::cli
