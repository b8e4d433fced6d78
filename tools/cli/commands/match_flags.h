#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "tools/cli/commands/match_report.h"
#include "tools/cli/flags.h"
#include "tools/match/table.h"

namespace chuhe::cli {

/// What a command wants played.
struct MatchPlan {
    /// Those that have no limit of their own get the one that the flags give.
    std::vector<match::Seat> seats;
    match::Format format = match::Format::RoundRobin;
    /// For each pairing.
    std::uint64_t games = 0;
    std::optional<match::Sprt> sprt{};
    match::Tuner* tuner = nullptr;
};

/// The flags that `selfplay`, `match` and `tune` share, and the running of the match that they
/// describe.
class MatchFlags {
public:
    void declare(Command& command);
    /// Those that `selfplay` lacks: --each, and --games or --rounds.
    void declare_encounters(Command& command, const std::string& games_help);

    /// From the words of --each and of an --engine. Throws InputError.
    [[nodiscard]] match::Seat seat(const std::string& engine) const;
    [[nodiscard]] std::optional<std::uint64_t> games() const {
        return rounds_ ? 2 * *rounds_ : games_;
    }
    [[nodiscard]] std::uint64_t seed() const { return seed_; }
    [[nodiscard]] int concurrency() const { return concurrency_; }
    [[nodiscard]] const jobs::Shard& shard() const { return shard_; }
    [[nodiscard]] const GameOutputFlags& output() const { return output_; }
    [[nodiscard]] jobs::RunFiles files_read(const std::vector<match::Seat>& seats) const;

    /// It prints the games and their statistics.
    [[nodiscard]] Exit play(MatchPlan plan) const;
    /// `files` are at least those of files_read().
    [[nodiscard]] Exit play(MatchPlan plan, MatchView& view, jobs::RunFiles& files) const;

private:
    [[nodiscard]] match::Pace pace() const;
    [[nodiscard]] match::Openings openings() const;
    /// Empty if the match was not played to its end.
    [[nodiscard]] std::optional<Exit> run(match::Match& match, MatchView& view,
                                          jobs::RunFiles& files,
                                          const clients::Watcher::Listener& log) const;

    std::string each_;
    std::optional<std::uint64_t> games_;
    std::optional<std::uint64_t> rounds_;
    LimitFlags limits_;
    std::optional<match::TimeControl> control_;

    std::uint64_t seed_ = 1;
    PositionFlags position_;
    std::optional<match::OpeningFile> opening_file_;
    std::optional<int> random_plies_;
    Adjudication adjudication_;

    int concurrency_ = 1;
    jobs::Shard shard_;
    std::optional<std::filesystem::path> out_;
    bool resume_ = false;
    bool allows_changed_engine_ = false;
    std::optional<std::filesystem::path> log_;
    std::uint64_t rating_interval_ = 10;
    GameOutputFlags output_;
};

}  // namespace chuhe::cli
