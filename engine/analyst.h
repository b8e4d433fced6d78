#pragma once

#include <stop_token>

#include "engine/game.h"
#include "search/limits.h"
#include "search/report.h"

namespace chuhe {

/// Whoever can search a position for a review or the page: Chuhe's Engine, or another program.
class Analyst {
public:
    Analyst() = default;
    Analyst(const Analyst&) = delete;
    Analyst& operator=(const Analyst&) = delete;
    virtual ~Analyst() = default;

    /// Forgets earlier searches.
    virtual void new_game() = 0;
    /// How many of the best moves get a line.
    virtual void set_lines(int count) = 0;
    /// Searches on the calling thread. Throws InputError if it cannot.
    virtual Report search(const Game& game, const Limits& limits, const ReportCallback& on_progress,
                          const std::stop_token& stop_token) = 0;
};

}  // namespace chuhe
