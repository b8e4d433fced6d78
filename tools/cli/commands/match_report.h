#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>

#include "tools/cli/flags.h"
#include "tools/cli/progress.h"
#include "tools/jobs/output_file.h"
#include "tools/jobs/work_folder.h"
#include "tools/match/standings.h"

namespace chuhe::cli {

/// The flags that say where games go and how they look, and what counts as success: --json, --pgn,
/// --notation and --strict.
struct GameOutputFlags {
    bool json = false;
    std::optional<std::filesystem::path> pgn;
    MoveStyle style;
    bool strict = false;

    void declare(Command& command);
    /// Under --strict, says why a match has failed. One of several shards cannot pass an SPRT.
    [[nodiscard]] Exit verdict_on(const match::Standings& standings, bool judges_sprt) const;
};

/// What a command prints of its games.
class MatchView {
public:
    MatchView() = default;
    MatchView(const MatchView&) = delete;
    MatchView& operator=(const MatchView&) = delete;
    virtual ~MatchView() = default;

    [[nodiscard]] virtual bool follows_moves() const { return false; }
    virtual void show_move(const match::PlayedGame& /*played*/) {}
    virtual void show_game(const match::PlayedGame& played, const match::Standings& standings) = 0;
    /// How things stand, in one line.
    [[nodiscard]] virtual std::string progress(const match::Standings& standings) const = 0;
    virtual void show_end(const match::Standings& standings, bool complete) = 0;
};

/// What `selfplay`, `match` and `merge` print: each game as it comes, and then the statistics.
/// `flags` must outlive it.
[[nodiscard]] std::unique_ptr<MatchView> results_view(const GameOutputFlags& flags,
                                                      match::Format format);

/// Takes a match's games to their files, to a view and to the progress bar. Each game is written as
/// it comes, and not kept.
class MatchReport {
public:
    /// The name of a work folder's own copy of its games.
    static constexpr std::string_view kFolderPgn = "games.pgn";

    /// `games` is how many are to come at most. `view`, `run` and `folder`, which may be null, must
    /// outlive the report.
    MatchReport(MatchView& view, std::uint64_t games, GameOutputFlags flags, jobs::RunFiles& run,
                jobs::WorkFolder* folder = nullptr);

    /// Asks for a stop after a signal, and when standard output has failed.
    [[nodiscard]] std::stop_token stop_token() const { return stop_.get_token(); }

    /// Where there is no terminal for the bar, a line tells the progress after every `interval`
    /// games, unless that is zero.
    void start(std::uint64_t interval);
    void show_move(const match::PlayedGame& played);
    void add(const match::PlayedGame& played, const match::Standings& standings);
    /// Returns false if the games were stopped early. `has_all` tells whether there are no others.
    [[nodiscard]] bool finish(const match::Standings& standings, bool has_all = true);

private:
    void write_pgn(const match::PlayedGame& played, const match::Schedule& schedule);
    void tell_progress(const match::PlayedGame& played, const match::Standings& standings);

    MatchView& view_;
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
    std::uint64_t interval_ = 0;
};

}  // namespace chuhe::cli
