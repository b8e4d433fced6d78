// What the walks that all boards share come back with.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "bitboard/perft.h"
#include "eval/score.h"

namespace chuhe::boards {

/// The leaves of a tree, each of which was reached by making its move.
struct LeafSum {
    std::uint64_t nodes = 0;
    /// The sum of their keys, modulo 2^64.
    Key keys = 0;

    LeafSum& operator+=(LeafSum other) {
        nodes += other.nodes;
        keys += other.keys;
        return *this;
    }
    bool operator==(const LeafSum&) const = default;
};

using chuhe::LeafStats;

/// Every field of a LeafStats, with its name.
struct LeafStatField {
    std::string_view name;
    std::uint64_t LeafStats::* member;
};
inline constexpr std::array<LeafStatField, 5> kLeafStatFields{
    {{"nodes", &LeafStats::nodes},
     {"captures", &LeafStats::captures},
     {"checks", &LeafStats::checks},
     {"mates", &LeafStats::mates},
     {"stalemates", &LeafStats::stalemates}}};

struct SearchResult {
    /// Moves made.
    std::uint64_t nodes = 0;
    Score score;

    bool operator==(const SearchResult&) const = default;
};

}  // namespace chuhe::boards
