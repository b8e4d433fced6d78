#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

#include "bitboard/position.h"
#include "engine/protocol/coordinates.h"
#include "engine/protocol/words.h"
#include "search/limits.h"

namespace chuhe::protocol {

/// No time is taken to be longer than this, so that no sum of times can overflow.
inline constexpr Milliseconds kLongestTime = std::chrono::days{365};

/// Reads a time that is counted in `unit`, and may have a fraction. One below zero is read as zero.
/// Throws InputError, naming `what`, for anything but a number.
[[nodiscard]] Milliseconds read_time(std::string_view text, std::string_view what,
                                     Milliseconds unit);

struct GoCommand {
    Limits limits;
    /// For `depth 0`, which is read as depth 1 besides.
    bool wants_static_score = false;
    bool draw_offered = false;
    /// What was skipped, or brought within its range.
    std::vector<std::string> remarks;
};

/// Reads what follows `go`, and refuses nothing. UCI's and UCCI's words do not clash and GUIs mix
/// them, so this knows both. `ucci_unit` is for UCCI's `time` and `increment`.
[[nodiscard]] GoCommand read_go(Words words, const Position& position, Coordinates coordinates,
                                Milliseconds ucci_unit);

}  // namespace chuhe::protocol
