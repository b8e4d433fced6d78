#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <vector>

#include "bitboard/position.h"

namespace chuhe::deep_perft {

/// Two independent hashes of one position.
struct WideKey {
    /// Picks a bucket of the table.
    Key place = 0;
    /// Is kept there whole.
    Key check = 0;

    /// A position and its mirror image have the same counts, so both get the lesser of their keys.
    /// It is worked out afresh each time, which is nothing beside the subtree that it stands for.
    [[nodiscard]] static WideKey of(const Position& position);

    bool operator==(const WideKey&) const = default;
};

/// Counts by key and depth, which all threads share without locks.
///
/// An entry is two words: the depth with the count, and that word XORed with the key's check. If
/// two writes tear an entry, its words no longer give any key that is looked for.
class CountTable {
public:
    /// Throws InputError if the memory cannot be had.
    explicit CountTable(std::size_t megabytes);

    /// `depth` is from 1 to 31.
    [[nodiscard]] std::optional<std::uint64_t> find(WideKey key, int depth) const {
        for (const Entry& entry : buckets_[bucket_index(key, depth)].entries) {
            const std::uint64_t data = entry.data.load(std::memory_order_relaxed);
            if ((entry.seal.load(std::memory_order_relaxed) ^ data) == key.check &&
                data >> kCountBits == static_cast<std::uint64_t>(depth)) {
                return data & kLargestCount;
            }
        }
        return std::nullopt;
    }

    /// Takes the place of the bucket's smallest subtree. A count too large to fit is not kept.
    void store(WideKey key, int depth, std::uint64_t count);

private:
    static constexpr unsigned kCountBits = 59;
    static constexpr std::uint64_t kLargestCount = (std::uint64_t{1} << kCountBits) - 1;

    struct Entry {
        std::atomic<std::uint64_t> data;
        std::atomic<std::uint64_t> seal;
    };
    struct alignas(64) Bucket {
        std::array<Entry, 4> entries;
    };

    [[nodiscard]] std::size_t bucket_index(WideKey key, int depth) const {
        // The lesser of two keys has biased top bits, and the multiplication evens them out.
        const Key mixed = (key.place + static_cast<Key>(depth)) * 0x9E3779B97F4A7C15;
        __extension__ using Wide = unsigned __int128;
        return static_cast<std::size_t>((Wide{mixed} * buckets_.size()) >> 64);
    }

    std::pmr::vector<Bucket> buckets_;
};

}  // namespace chuhe::deep_perft
