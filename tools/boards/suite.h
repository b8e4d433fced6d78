#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "bitboard/position.h"

namespace chuhe::boards {

/// A position with the perft counts that are known for it.
struct PerftCase {
    Position position;
    /// By depth.
    std::map<int, std::uint64_t> counts;
    /// For messages, such as "suite.epd:12".
    std::string origin;
};

inline constexpr int kDeepestStandardCount = 6;

/// The Chess Programming Wiki's eleven Xiangqi positions, with their counts.
[[nodiscard]] std::vector<PerftCase> standard_suite();

}  // namespace chuhe::boards
