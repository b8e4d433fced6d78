#include "search/table.h"

#include <limits>
#include <memory>

namespace chuhe {

TranspositionTable::TranspositionTable(std::size_t megabytes)
    : buckets_((megabytes << 20) / sizeof(Bucket)) {}

void TranspositionTable::clear() {
    for (Bucket& bucket : buckets_) {
        std::construct_at(&bucket);
    }
    age_ = 0;
}

int TranspositionTable::fill() const {
    int used = 0;
    for (std::size_t sample = 0; sample < 1000; ++sample) {
        const Packed packed = buckets_[sample / kSlots].load(sample % kSlots);
        used += packed.depth_plus_one != 0 && staleness(packed) == 0 ? 1 : 0;
    }
    return used;
}

void TranspositionTable::store(Key key, int ply, const TableEntry& entry) {
    Bucket& bucket = buckets_[bucket_index(key)];
    Move move = entry.move;

    // Take the position's own slot, unless that holds a much deeper result of this search. Without
    // one, take the slot whose loss costs least: the shallowest, counting age as lost depth.
    constexpr int kPliesPerAge = 4;
    const int plies_given_up = entry.was_pv ? 5 : 3;
    std::size_t chosen = 0;
    int least_worth = std::numeric_limits<int>::max();
    for (std::size_t slot = 0; slot < kSlots; ++slot) {
        const Packed old = bucket.load(slot);
        if (bucket.check(slot) == check_of(key)) {
            const int needed = old.depth_plus_one - 1 - plies_given_up;
            if (entry.depth < needed && entry.bound != Bound::Exact && staleness(old) == 0) {
                return;
            }
            move = move ? move : Move::from_code(old.move);
            chosen = slot;
            break;
        }
        if (const int worth = old.depth_plus_one - (kPliesPerAge * staleness(old));
            worth < least_worth) {
            least_worth = worth;
            chosen = slot;
        }
    }

    // A win by the repetition rules holds only for the path that was taken, so its score is not
    // kept.
    const bool by_rule = entry.score.is_decisive() && !entry.score.is_mate();
    const auto bound = static_cast<unsigned>(by_rule ? Bound::None : entry.bound);
    const Packed packed{.move = move.code(),
                        .score = static_cast<std::int16_t>(moved_away(entry.score, -ply).points()),
                        .evaluation = static_cast<std::int16_t>(entry.evaluation.points()),
                        .depth_plus_one = static_cast<std::uint8_t>(entry.depth + 1),
                        .flags = static_cast<std::uint8_t>(bound | (entry.was_pv ? kPvBit : 0) |
                                                           (age_ << kAgeShift))};
    bucket.words[chosen].store(std::bit_cast<std::uint64_t>(packed), std::memory_order_relaxed);
    bucket.checks[chosen].store(check_of(key), std::memory_order_relaxed);
}

}  // namespace chuhe
