#include "tools/perft/count_table.h"

#include <algorithm>
#include <new>

#include "support/refuse.h"

namespace chuhe::deep_perft {

CountTable::CountTable(std::size_t megabytes) try
    : buckets_(megabytes * ((std::size_t{1} << 20) / sizeof(Bucket))) {
} catch (const std::bad_alloc&) {
    refuse("there is not enough memory for a hash of {} MB", megabytes);
}

void CountTable::store(WideKey key, int depth, std::uint64_t count) {
    if (count > kLargestCount) {
        return;
    }
    Entry& victim = *std::ranges::min_element(
        buckets_[bucket_index(key, depth)].entries, {},
        [](const Entry& entry) { return entry.data.load(std::memory_order_relaxed); });
    const std::uint64_t data = (static_cast<std::uint64_t>(depth) << kCountBits) | count;
    victim.data.store(data, std::memory_order_relaxed);
    victim.seal.store(data ^ key.check, std::memory_order_relaxed);
}

}  // namespace chuhe::deep_perft
