#include "bitboard/sliced/moves.h"

#include <cstring>

namespace chuhe::sliced {
namespace {

constexpr std::size_t kCodeBits = 16;
using CodeBits = std::array<Lanes, kCodeBits>;

/// Turns 16-bit codes into 16 sets, of which the nth has the lanes whose code has bit n. It deals
/// the codes out to the lanes in an order of its own, which is the same at every call.
CodeBits transposed(std::span<const Move, kLanes> moves) {
    CodeBits rows;
    static_assert(sizeof rows == moves.size_bytes());
    std::memcpy(static_cast<void*>(rows.data()), moves.data(), sizeof rows);
    simd::transpose_bits(rows);
    return rows;
}

/// For each number of `Bits` bits, the lanes in which `bits` spell it.
template <std::size_t Bits>
std::array<Lanes, 1 << Bits> decoded(const Lanes* bits) {
    std::array<Lanes, 1 << Bits> numbers;
#pragma GCC unroll 16
    for (std::size_t number = 0; number < numbers.size(); ++number) {
        numbers[number] = all_lanes();
#pragma GCC unroll 4
        for (std::size_t bit = 0; bit < Bits; ++bit) {
            numbers[number] &= ((number >> bit) & 1) != 0 ? bits[bit] : ~bits[bit];
        }
    }
    return numbers;
}

/// The point of each lane, from the seven bits of its Square's index.
Area point_of(const Lanes* bits, Colour replier) {
    const auto low = decoded<3>(bits);
    const auto high = decoded<3>(bits + 3);
    const Lanes is_away = replier == Colour::Red ? bits[6] : ~bits[6];
    Area point;
    point.files.fill(no_lanes());
#pragma GCC unroll 5
    for (std::size_t rank = 0; rank < kRanksPerHalf; ++rank) {
        Lanes on_rank = no_lanes();
#pragma GCC unroll 9
        for (std::size_t file = 0; file < kFiles; ++file) {
            const std::size_t bit = (rank * kFiles) + file;
            const Lanes here = low[bit % 8] & high[bit / 8];
            point.files[file] |= here;
            on_rank |= here;
        }
        point.ranks[rank] = on_rank & ~is_away;
        point.ranks[kRanks - 1 - rank] = on_rank & is_away;
    }
    return point;
}

/// Along one axis, the places strictly between `from` and `to`, or `from` if there are none.
template <std::size_t Places>
std::array<Lanes, Places> between(const std::array<Lanes, Places>& from,
                                  const std::array<Lanes, Places>& to) {
    std::array<Lanes, Places> places;
    Lanes has_passed_one_end = no_lanes();
    Lanes is_long = no_lanes();
    for (std::size_t place = 0; place < Places; ++place) {
        places[place] = has_passed_one_end & ~(from[place] | to[place]);
        has_passed_one_end ^= from[place] ^ to[place];
        is_long |= places[place];
    }
    for (std::size_t place = 0; place < Places; ++place) {
        places[place] |= from[place] & ~is_long;
    }
    return places;
}

}  // namespace

Lanes Area::meets(const Plane& plane) const {
    Lanes lanes = no_lanes();
    for (int rank = 0; rank < kRanks; ++rank) {
        Lanes on_rank = no_lanes();
#pragma GCC unroll 9
        for (int file = 0; file < kFiles; ++file) {
            on_rank |= files[static_cast<std::size_t>(file)] & plane[cell_at(file, rank)];
        }
        lanes |= on_rank & ranks[static_cast<std::size_t>(rank)];
    }
    return lanes;
}

[[gnu::flatten]] SlicedMoves::SlicedMoves(std::span<const Move, kLanes> moves, Colour replier) {
    const CodeBits bits = transposed(moves);
    to = point_of(bits.data(), replier);
    from = point_of(&bits[kCodeBits / 2], replier);
}

Lanes SlicedMoves::present() const {
    Lanes lanes = no_lanes();
    for (const Lanes on_file : from.files) {
        lanes |= on_file;
    }
    return lanes;
}

Area SlicedMoves::path() const {
    return {.files = between(from.files, to.files), .ranks = between(from.ranks, to.ranks)};
}

}  // namespace chuhe::sliced
