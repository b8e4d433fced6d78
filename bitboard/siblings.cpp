#include "bitboard/siblings.h"

#include "support/simd.h"

namespace chuhe {
namespace {

using simd::Words;

constexpr Cell kVectorCells = Words::size;
static_assert(kForward % kVectorCells == 0);

constexpr Cell rank_start(int rank) {
    return cell_at(0, rank) - kBorder;
}

Plane Siblings::* plane_of(Piece piece) {
    static constexpr std::array kPlanes{
        &Siblings::guards, &Siblings::chariots, &Siblings::guards,  &Siblings::guards,
        &Siblings::horses, &Siblings::chariots, &Siblings::cannons, &Siblings::soldiers};
    return kPlanes[index_of(piece.type())];
}

}  // namespace

void Plane::assign(const Plane& model, Lanes lanes) {
#pragma GCC unroll 30
    for (Cell cell = rank_start(0); cell < rank_start(kRanks); cell += kVectorCells) {
        (Words::load_aligned(&model[cell]) & Words(lanes)).store_aligned(&(*this)[cell]);
    }
}

void Plane::fill() {
    constexpr Lanes kAll = ~Lanes{0};
    alignas(32) static constexpr std::array<Lanes, kForward> kRank{
        0, 0, kAll, kAll, kAll, kAll, kAll, kAll, kAll, kAll, kAll, 0};
#pragma GCC unroll 6
    for (Cell part = 0; part < kForward; part += kVectorCells) {
        const Words lanes = Words::load_aligned(kRank.data() + part);
#pragma GCC unroll 10
        for (int rank = 0; rank < kRanks; ++rank) {
            lanes.store_aligned(&(*this)[rank_start(rank) + part]);
        }
    }
}

template <int Ranks>
void Plane::clear_ranks() {
    constexpr Cell kEnd = rank_start(Ranks);
#pragma GCC unroll 30
    for (Cell cell = rank_start(0); cell < kEnd; cell += kVectorCells) {
        Words(0).store_aligned(&(*this)[cell]);
    }
}

void Plane::clear_palace_lines() {
    constexpr int kPalaceRanks = 3;
    clear_ranks<kPalaceRanks>();
#pragma GCC unroll 7
    for (int rank = kPalaceRanks; rank < kRanks; ++rank) {
        // File c is cleared too, since an aligned vector starts there.
        for (Cell cell = cell_at(2, rank); cell <= cell_at(5, rank); cell += kVectorCells) {
            Words(0).store_aligned(&(*this)[cell]);
        }
    }
}

[[gnu::flatten]] void Siblings::assign(const Position& parent, std::span<const Move> moves) {
    const Colour enemy = parent.side_to_move();
    const Colour replier = opposite(enemy);
    all = ~Lanes{0} >> (kMost - moves.size());
    open.fill();
    room.fill();
    chariots.clear_palace_lines();
    cannons.clear_palace_lines();
    horses.clear_ranks<5>();
    soldiers.clear_ranks<4>();

    parent.pieces(replier).for_each([&](Square square) {
        const Cell cell = cell_of(square, replier);
        open[cell] = room[cell] = 0;
    });
    parent.pieces(enemy).for_each([&](Square square) {
        const Cell cell = cell_of(square, replier);
        open[cell] = 0;
        (this->*plane_of(parent.at(square)))[cell] = ~Lanes{0};
    });

    // Each move changes its own lane. It can capture only the replier's piece, which has no plane.
    Lanes lane = 1;
    for (const Move move : moves) {
        const Cell from = cell_of(move.from(), replier);
        const Cell to = cell_of(move.to(), replier);
        Plane& movers = this->*plane_of(parent.at(move.from()));
        open[from] |= lane;
        movers[from] ^= lane;
        open[to] &= ~lane;
        movers[to] |= lane;
        room[to] |= lane;
        lane <<= 1;
    }
}

}  // namespace chuhe
