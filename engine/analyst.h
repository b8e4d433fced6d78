#pragma once

#include <chrono>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

#include "engine/game.h"
#include "search/limits.h"
#include "search/report.h"

namespace chuhe {

/// Whoever can search a position, for a review, the page or a match: Chuhe's Engine, or another
/// program. Each call throws InputError if it cannot be done.
class Analyst {
public:
    /// Stands in a report for a score that another program did not give.
    static constexpr Score kNoScore = -Score::infinite();

    Analyst() = default;
    Analyst(const Analyst&) = delete;
    Analyst& operator=(const Analyst&) = delete;
    virtual ~Analyst() = default;

    virtual void set_option(std::string_view name, std::string_view value) = 0;
    /// How many of the best moves get a line.
    void set_lines(int count) { set_option("MultiPV", std::to_string(count)); }
    /// Forgets earlier searches.
    virtual void new_game() = 0;
    /// Searches on the calling thread. A program that resigns gives no line.
    virtual Report search(const Game& game, const Limits& limits, const ReportCallback& on_progress,
                          const std::stop_token& stop_token) = 0;

    /// What another program needs beside its limits: the opponent's clock, and the time after which
    /// it is told to stop. They hold for the searches that follow.
    virtual void set_clocks(std::optional<TimeLeft> /*opponent*/,
                            std::optional<std::chrono::microseconds> /*allowed*/) {}
    /// Tells it how its game ended. Returns whether it can play another.
    [[nodiscard]] virtual bool end_game(Result /*result*/, std::string_view /*reason*/) {
        return true;
    }
};

}  // namespace chuhe
