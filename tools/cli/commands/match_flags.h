#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "tools/cli/commands/match_report.h"
#include "tools/cli/position_flags.h"
#include "tools/cli/search_flags.h"
#include "tools/match/table.h"

namespace chuhe::cli {

/// The flags that `selfplay` and `match` share, and the running of the match that they describe.
class MatchFlags {
public:
    void declare(Command& command);

    /// Seats that have no limit of their own get the one that the flags give.
    [[nodiscard]] Exit play(std::vector<match::Seat> seats, match::Format format,
                            std::uint64_t games, const std::optional<match::Sprt>& sprt) const;

private:
    void declare_openings(Command& command);
    void declare_adjudication(Command& command);
    void declare_running(Command& command);

    [[nodiscard]] match::Pace pace() const;
    [[nodiscard]] match::Openings openings() const;
    [[nodiscard]] jobs::RunFiles files_read(const std::vector<match::Seat>& seats) const;
    /// Returns whether the match was played to its end.
    [[nodiscard]] bool run(const match::Match& match, jobs::RunFiles& files,
                           match::TrafficLog* log) const;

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
    std::optional<std::filesystem::path> log_;
    GameOutputFlags output_;
};

}  // namespace chuhe::cli
