#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "tools/clients/client.h"

namespace chuhe::match {

struct TimeControl {
    /// The base is given again after this many moves. Zero means never.
    int moves = 0;
    Milliseconds base{0};
    Milliseconds increment{0};

    /// Reads "[moves/]seconds[+increment]", where seconds may be "minutes:seconds". Throws
    /// InputError.
    [[nodiscard]] static TimeControl parse(std::string_view text);
    [[nodiscard]] std::string text() const;
};

/// How much a player may think. A search ends at the first limit that it meets.
struct Pace {
    /// At most one of these two.
    std::optional<TimeControl> control{};
    std::optional<Milliseconds> move_time{};
    std::optional<std::uint64_t> nodes{};
    std::optional<int> depth{};

    [[nodiscard]] bool has_limit() const { return control || move_time || nodes || depth; }
    /// Such as "tc=2+0.02 depth=9".
    [[nodiscard]] std::string text() const;
};

/// One player's clock for one game.
class Clock {
public:
    /// `margin` is how late a move may be. It defaults to 100 ms, or for a fixed time per move,
    /// which engines use to the full, to a second.
    Clock(const Pace& pace, std::optional<Milliseconds> margin);

    [[nodiscard]] Limits limits() const {
        return {.depth = pace_.depth,
                .nodes = pace_.nodes,
                .move_time = pace_.move_time,
                .clock = time_left()};
    }
    [[nodiscard]] std::optional<TimeLeft> time_left() const;
    /// The time after which a move is late, margin included. Empty when time is no limit.
    [[nodiscard]] std::optional<clients::Microseconds> allowed() const;
    /// Charges a move to the clock. Throws EngineFault if it was late.
    void charge(clients::Microseconds time);

private:
    Pace pace_;
    Milliseconds margin_;
    clients::Microseconds remaining_;
    int moves_made_ = 0;
};

}  // namespace chuhe::match
