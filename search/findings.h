// What the mate solver has found out about positions.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <vector>

#include "bitboard/move.h"
#include "bitboard/zobrist.h"
#include "support/prefetch.h"

namespace chuhe {

/// What is known of a position.
struct Finding {
    Key key = 0;
    /// The attacker's mating move, or the defender's last successful one.
    Move move{};
    /// Mate is proved in this many moves. Zero if it is not.
    std::int16_t distance = 0;
    /// For the exact and the quick method, the largest budget that has found no mate.
    std::array<std::int16_t, 2> failed{};
};

class FindingTable {
public:
    /// `buckets` is a power of two.
    explicit FindingTable(std::size_t buckets) : buckets_(buckets) {}

    [[nodiscard]] Finding find(Key key) const {
        for (const Finding& finding : buckets_[key & (buckets_.size() - 1)].findings) {
            if (finding.key == key) {
                return finding;
            }
        }
        return {.key = key};
    }

    /// Replaces the position's own entry, or else the one that is quickest to find again: a proof
    /// is worth most, and an exact failure more than a quick one.
    void store(const Finding& finding) {
        const auto worth = [&finding](const Finding& old) {
            return old.key == finding.key
                       ? -1
                       : (64 * old.distance) + (4 * old.failed[0]) + old.failed[1];
        };
        *std::ranges::min_element(buckets_[finding.key & (buckets_.size() - 1)].findings, {},
                                  worth) = finding;
    }

    void prefetch(Key key) const { prefetch_line(&buckets_[key & (buckets_.size() - 1)]); }

private:
    struct alignas(64) Bucket {
        std::array<Finding, 4> findings;
    };

    std::pmr::vector<Bucket> buckets_;
};

}  // namespace chuhe
