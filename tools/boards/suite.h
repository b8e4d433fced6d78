#pragma once

#include <algorithm>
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
    std::map<int, std::uint64_t> counts{};
    /// Where it comes from, such as "suite.epd:12", and what it tests. Either may be empty.
    std::string origin{};
    std::string name{};

    /// `depth`, or that of its deepest known count if that is shallower.
    [[nodiscard]] int depth_within(int depth) const {
        return counts.empty() ? depth : std::clamp(counts.rbegin()->first, 1, depth);
    }
};

inline constexpr int kDeepestStandardCount = 6;

/// The Chess Programming Wiki's eleven Xiangqi positions, with their counts.
[[nodiscard]] std::vector<PerftCase> standard_suite();

}  // namespace chuhe::boards
