#pragma once

#include <chrono>
#include <cstddef>
#include <optional>

#include "engine/protocol/words.h"
#include "search/limits.h"

namespace chuhe::protocol {

/// XBoard's time controls: moves in a period, a base with an increment, and a time for each move.
class XboardClock {
public:
    /// Takes `level MOVES MINUTES[:SECONDS] INCREMENT`, `st SECONDS`, `sd DEPTH` or
    /// `time CENTISECONDS`, and returns false for any other command. Throws InputError before it
    /// changes anything.
    bool read(std::string_view command, Words& words);

    void new_game();
    /// For the engine's move after it has made `moves_made` since the last `level` or new game.
    [[nodiscard]] Limits limits(std::size_t moves_made) const;
    /// Runs the clock for that move, in case the GUI does not say what is left before the next.
    void charge(Milliseconds used, std::size_t moves_made);

private:
    void read_level(Words& words);
    [[nodiscard]] int moves_to_go(std::size_t moves_made) const;

    // XBoard's own default, until it says otherwise.
    int moves_per_period_ = 40;
    Milliseconds base_ = std::chrono::minutes{5};
    Milliseconds increment_{0};
    Milliseconds left_ = base_;
    std::optional<Milliseconds> move_time_;
    std::optional<int> depth_;
};

}  // namespace chuhe::protocol
