#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>

#include "tools/cli/move_style.h"
#include "tools/cli/progress.h"
#include "tools/jobs/output_file.h"
#include "tools/jobs/work_folder.h"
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
    /// The name of a work folder's own copy of its games.
    static constexpr std::string_view kFolderPgn = "games.pgn";

    /// `games` is how many are to come at most. `schedule`, `run` and `folder`, which may be null,
    /// must outlive the report.
    MatchReport(const match::Schedule& schedule, std::uint64_t games, GameOutputFlags flags,
                jobs::RunFiles& run, jobs::WorkFolder* folder = nullptr);

    /// Asks for a stop after a signal, and when standard output has failed.
    [[nodiscard]] std::stop_token stop_token() const { return stop_.get_token(); }

    void start();
    /// Redraws the board of the one game in progress, if a person is watching self-play.
    void show_move(const match::PlayedGame& played);
    void add(const match::PlayedGame& played, const match::Standings& standings);
    /// Returns whether the games are complete, and were not stopped early.
    [[nodiscard]] bool finish(const match::Standings& standings);

private:
    void write_pgn(const match::PlayedGame& played);
    void print_whole_game(const match::PlayedGame& played) const;
    void print_json_game(const match::PlayedGame& played, bool is_first) const;
    void erase_live_board();

    const match::Schedule& schedule_;
    std::uint64_t games_;
    GameOutputFlags flags_;
    std::optional<jobs::OutputFile> pgn_;
    std::optional<jobs::OutputFile> folder_pgn_;
    const jobs::Journal* journal_ = nullptr;
    /// The games of earlier runs that the folder's new PGN still lacks.
    std::size_t games_to_restore_ = 0;
    std::stop_source stop_;
    std::stop_callback<std::function<void()>> on_interrupt_;
    ProgressBar progress_;
    bool shows_live_board_;
    std::size_t live_lines_ = 0;
};

}  // namespace chuhe::cli
