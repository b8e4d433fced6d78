#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <vector>

#include "bitboard/move.h"
#include "bitboard/zobrist.h"
#include "eval/score.h"
#include "support/prefetch.h"

namespace chuhe {

/// Whether the true score is at most, at least or exactly the one found.
enum class Bound : std::uint8_t { None = 0, Upper = 1, Lower = 2, Exact = 3 };

/// Stands for the evaluation of a position in check, or of one that has had none yet. A
/// std::optional would be kept in memory, and cost the search a few percent.
inline constexpr Score kNoEvaluation = -Score::infinite();

/// What a search learnt about a position. By default, nothing.
struct TableEntry {
    /// May be any 16 bits at all, after a collision. Test it before use.
    Move move{};
    Score score;
    /// Zero for quiescence.
    int depth = 0;
    Bound bound = Bound::None;
    /// Whether the position has been on a principal variation.
    bool was_pv = false;
    /// The evaluator's score, which is dearer to work out than to look up.
    Score evaluation = kNoEvaluation;

    [[nodiscard]] bool is_at_least(Score threshold) const {
        return (bound == Bound::Lower || bound == Bound::Exact) && score >= threshold;
    }
    [[nodiscard]] bool is_at_most(Score threshold) const {
        return (bound == Bound::Upper || bound == Bound::Exact) && score <= threshold;
    }
};

/// The transposition table (TT), which all threads share without locks. An entry is one atomic
/// word, with 16 bits of the key beside it, and three make a bucket of half a cache line. A race
/// can pair a word with the wrong key, which does no more harm than two keys that collide.
///
/// Mates are stored as distances from the position and searched as distances from the root, which
/// is why probe() and store() take the ply.
class TranspositionTable {
public:
    /// The memory comes from the default memory resource. Throws std::bad_alloc.
    explicit TranspositionTable(std::size_t megabytes);

    void clear();
    /// Makes the entries of earlier searches the first to be replaced.
    void start_search() { age_ = (age_ + 1) % kAges; }
    /// The share of entries that this search has written, in thousandths.
    [[nodiscard]] int fill() const;

    void prefetch(Key key) const { prefetch_line(&buckets_[bucket_index(key)]); }

    [[nodiscard]] TableEntry probe(Key key, int ply) const {
        const Bucket& bucket = buckets_[bucket_index(key)];
        // Without branches: which slot matches cannot be predicted.
        std::uint64_t found = 0;
#pragma GCC unroll 3
        for (std::size_t slot = 0; slot < kSlots; ++slot) {
            const std::uint64_t word = bucket.words[slot].load(std::memory_order_relaxed);
            found = bucket.check(slot) == check_of(key) ? word : found;
        }
        const auto packed = std::bit_cast<Packed>(found);
        if (packed.depth_plus_one == 0) {
            return {};
        }
        return {.move = Move::from_code(packed.move),
                .score = moved_away(Score{packed.score}, ply),
                .depth = packed.depth_plus_one - 1,
                .bound = static_cast<Bound>(packed.flags & kBoundBits),
                .was_pv = (packed.flags & kPvBit) != 0,
                .evaluation = Score{packed.evaluation}};
    }

    void store(Key key, int ply, const TableEntry& entry);

private:
    static constexpr std::size_t kSlots = 3;
    static constexpr unsigned kBoundBits = 3;
    static constexpr unsigned kPvBit = 4;
    static constexpr unsigned kAgeShift = 3;
    static constexpr unsigned kAges = 32;

    struct Packed {
        std::uint16_t move;
        std::int16_t score;
        std::int16_t evaluation;
        /// Zero in an empty slot.
        std::uint8_t depth_plus_one;
        std::uint8_t flags;
    };

    struct alignas(32) Bucket {
        std::array<std::atomic<std::uint64_t>, kSlots> words;
        std::array<std::atomic<std::uint16_t>, kSlots> checks;

        [[nodiscard]] Packed load(std::size_t slot) const {
            return std::bit_cast<Packed>(words[slot].load(std::memory_order_relaxed));
        }
        [[nodiscard]] std::uint16_t check(std::size_t slot) const {
            return checks[slot].load(std::memory_order_relaxed);
        }
    };

    [[nodiscard]] static std::uint16_t check_of(Key key) { return static_cast<std::uint16_t>(key); }

    /// The same score with any mate `plies` further off.
    [[nodiscard]] static Score moved_away(Score score, int plies) {
        if (!score.is_mate()) {
            return score;
        }
        return score.is_win() ? score - plies : score + plies;
    }

    [[nodiscard]] std::size_t bucket_index(Key key) const {
        __extension__ using Wide = unsigned __int128;
        return static_cast<std::size_t>((Wide{key} * buckets_.size()) >> 64);
    }

    /// How many searches ago the entry was written.
    [[nodiscard]] int staleness(Packed packed) const {
        return static_cast<int>((age_ - (unsigned{packed.flags} >> kAgeShift)) % kAges);
    }

    std::pmr::vector<Bucket> buckets_;
    unsigned age_ = 0;
};

}  // namespace chuhe
