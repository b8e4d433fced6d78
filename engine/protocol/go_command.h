#pragma once

#include <chrono>
#include <string_view>
#include <vector>

#include "bitboard/position.h"
#include "engine/protocol/coordinates.h"
#include "engine/protocol/words.h"
#include "search/limits.h"

namespace chuhe::protocol {

/// No time is taken to be longer than this, so that no sum of times can overflow.
inline constexpr Milliseconds kLongestTime = std::chrono::days{365};

/// Takes a time that is counted in `unit`. A clock that has run below zero is read as zero.
[[nodiscard]] Milliseconds take_clock_time(Words& words, std::string_view what, Milliseconds unit);

struct GoCommand {
    /// The depth may be zero, which the protocols read differently.
    Limits limits;
    bool draw_offered = false;
    std::vector<std::string_view> unknown_words;
};

/// Reads what follows `go`. UCI's and UCCI's words do not clash and GUIs mix them, so this knows
/// both. `ucci_unit` is for UCCI's `time` and `increment`. Throws InputError.
[[nodiscard]] GoCommand read_go(Words words, const Position& position, Coordinates coordinates,
                                Milliseconds ucci_unit);

}  // namespace chuhe::protocol
