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

/// It starts small and grows with use, since most problems are solved in less time than it takes to
/// clear a large table.
class FindingTable {
public:
    /// `most_buckets` is a power of two.
    explicit FindingTable(std::size_t most_buckets)
        : most_buckets_{most_buckets}, buckets_(std::min(most_buckets, kFirstBuckets)) {}

    [[nodiscard]] Finding find(Key key) const {
        for (const Finding& finding : buckets_[key & (buckets_.size() - 1)].findings) {
            if (finding.key == key) {
                return finding;
            }
        }
        return {.key = key};
    }

    void store(const Finding& finding) {
        if (++stores_ > buckets_.size() && buckets_.size() < most_buckets_) {
            grow();
        }
        place(finding);
    }

    void prefetch(Key key) const { prefetch_line(&buckets_[key & (buckets_.size() - 1)]); }

private:
    struct alignas(64) Bucket {
        std::array<Finding, 4> findings;
    };

    static constexpr std::size_t kFirstBuckets = 1024;

    /// Replaces the position's own entry, or else the one that is quickest to find again: a proof
    /// is worth most, and an exact failure more than a quick one.
    void place(const Finding& finding) {
        const auto worth = [&finding](const Finding& old) {
            return old.key == finding.key
                       ? -1
                       : (64 * old.distance) + (4 * old.failed[0]) + old.failed[1];
        };
        *std::ranges::min_element(buckets_[finding.key & (buckets_.size() - 1)].findings, {},
                                  worth) = finding;
    }

    void grow() {
        std::pmr::vector<Bucket> older(std::min(8 * buckets_.size(), most_buckets_));
        older.swap(buckets_);
        for (const Bucket& bucket : older) {
            for (const Finding& finding : bucket.findings) {
                if (finding.key != 0) {
                    place(finding);
                }
            }
        }
    }

    std::size_t most_buckets_;
    std::size_t stores_ = 0;
    std::pmr::vector<Bucket> buckets_;
};

}  // namespace chuhe
