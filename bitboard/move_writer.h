// Turns sets of targets into a list of moves, several at a time. It writes more moves than there
// are and steps past the real ones, which saves loops whose ends are hard to predict. For a chariot
// on e0 with the targets c0, d0 and f0:
//
//     origin     e0a0  e0a0  e0a0  e0a0 ..      eight copies of one move
//     run          +2    +3    +5    +0 ..      looked up by the mask of targets
//     sum        e0c0  e0d0  e0f0  e0a0 ..      stored whole; the list grows by three
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "bitboard/line.h"
#include "bitboard/move.h"
#include "support/simd.h"

namespace chuhe {

/// A sink for the generator. It lists moves in the same order as MoveVisitor visits them.
class MoveWriter {
public:
    explicit MoveWriter(Move* next) : next_{next} {}
    [[nodiscard]] Move* end() const { return next_; }

    [[gnu::always_inline]] void add(Move move) { *next_++ = move; }

    [[gnu::always_inline]] void add(Square from, Bitboard targets) {
        add_half(from, Colour::Red, targets.half(Colour::Red));
        add_half(from, Colour::Black, targets.half(Colour::Black));
    }

    [[gnu::always_inline]] void add(Square from, Cross targets) {
        const Origin& origin = kOrigins[from];
        const LineMask low = targets.file % kHalfMasks;
        const LineMask high = targets.file / kHalfMasks;
        add_run(origin.rank, kRankRuns[targets.rank], targets.rank);
        add_run(origin.file, kFileRuns[0][low], low);
        add_run(origin.file, kFileRuns[1][high], high);
    }

    template <class OriginOf>
    [[gnu::always_inline]] void add_steps(Bitboard targets, OriginOf origin_of) {
        targets.for_each([&](Square to) { *next_++ = Move{origin_of(to), to}; });
    }

    [[nodiscard]] static std::size_t table_bytes() {
        return sizeof kOrigins + sizeof kRankRuns + sizeof kFileRuns;
    }

private:
    /// Eight codes of moves, or numbers to add to them.
    struct alignas(16) Codes : std::array<std::uint16_t, simd::Shorts::size> {};
    static_assert(simd::Shorts::size <= MoveList::kSpare);

    /// The moves from a point to the start of its rank and of its file, in every lane.
    struct Origin {
        Codes rank;
        Codes file;
    };
    static const BySquare<Origin> kOrigins;

    /// For each mask of a rank, and of each half of a file, how far its points lie from that start.
    static constexpr LineMask kHalfMasks = 1U << kRanksPerHalf;
    static const std::array<Codes, kWholeRank + 1> kRankRuns;
    static const std::array<std::array<Codes, kHalfMasks>, 2> kFileRuns;

    [[gnu::always_inline]] void add_run(const Codes& start, const Codes& run, LineMask points) {
        (simd::Shorts::load_aligned(start.data()) + simd::Shorts::load_aligned(run.data()))
            .store_unaligned(reinterpret_cast<std::uint16_t*>(next_));
        next_ += count_bits(points);
    }

    [[gnu::always_inline]] void add_half(Square from, Colour half, Word targets) {
        const unsigned start = Move{from, Square::in_half(half, 0)}.code();
        for (; targets != 0; targets = without_lowest_bit(targets)) {
            *next_++ = Move::from_code(static_cast<std::uint16_t>(start + lowest_bit(targets)));
        }
    }

    Move* next_;
};

}  // namespace chuhe
