#include "tools/perft/count_table.h"

#include <algorithm>
#include <new>

#include "support/random.h"
#include "support/refuse.h"

namespace chuhe::deep_perft {
namespace {

constexpr WideKey kBlackToMove{.place = Random{3}.next(), .check = Random{4}.next()};
constexpr auto kWideKeys = [] {
    std::array<BySquare<WideKey>, Piece::kIndices> keys{};
    Random random{5};
    for (BySquare<WideKey>& of_piece : keys) {
        for (const Square square : kSquares) {
            of_piece[square] = {random.next(), random.next()};
        }
    }
    return keys;
}();

WideKey operator^(WideKey a, WideKey b) {
    return {.place = a.place ^ b.place, .check = a.check ^ b.check};
}

}  // namespace

WideKey WideKey::of(const Position& position) {
    WideKey straight = position.side_to_move() == Colour::Black ? kBlackToMove : WideKey{};
    WideKey mirrored = straight;
    for (const Square square : position.occupied()) {
        const BySquare<WideKey>& of_piece = kWideKeys[position.at(square).index()];
        straight = straight ^ of_piece[square];
        mirrored = mirrored ^ of_piece[square.mirrored()];
    }
    return straight.place <= mirrored.place ? straight : mirrored;
}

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
