#include "bitboard/line.h"

#include <array>
#include <cstddef>

namespace chuhe {
namespace {

constexpr Reach look_both_ways(int place, LineMask occupied) {
    LineMask open = 0;
    std::array<LineMask, 3> pieces{};
    for (const int step : {-1, 1}) {
        std::size_t passed = 0;
        for (int next = place + step; next >= 0 && next < kRanks && passed < 3; next += step) {
            const LineMask point = 1U << next;
            if ((occupied & point) != 0) {
                pieces[passed++] |= point;
            } else if (passed == 0) {
                open |= point;
            }
        }
    }
    return {open | pieces[0], open | pieces[1], pieces[2]};
}

}  // namespace

constexpr ReachTable kReach = [] {
    ReachTable table{};
    for (std::size_t place = 0; place < kLineBits; ++place) {
        for (LineMask occupied = 0; occupied <= kWholeFile; ++occupied) {
            table[place][occupied] = look_both_ways(static_cast<int>(place), occupied);
        }
    }
    return table;
}();

constexpr std::array<Bitboard, kWholeFile + 1> kWholeRanks = [] {
    std::array<Bitboard, kWholeFile + 1> sets;
    for (LineMask mask = 1; mask <= kWholeFile; ++mask) {
        const Square lowest{0, static_cast<int>(lowest_bit(mask))};
        sets[mask] = sets[without_lowest_bit(mask)] | on_rank_of(lowest, kWholeRank);
    }
    return sets;
}();

}  // namespace chuhe
