// Where a quiet move can change what a general may do, or which of its pieces are tied to it.
#pragma once

#include <array>

#include "bitboard/leapers.h"
#include "bitboard/position.h"

namespace chuhe {

/// The points that matter to attacks on some points of `Us`'s palace. A quiet enemy move that
/// avoids them leaves those attacks as they were.
template <Colour Us>
class ThreatZone {
public:
    /// The zone for checks, pins and all else in Safety::restraints().
    [[nodiscard]] static ThreatZone of_general(const Position& position) {
        ThreatZone zone;
        const Square general = position.general(Us);
        zone.watch<2>(position, general, Cross{});
        return zone;
    }

    /// The zone for whether the general may make these steps.
    [[nodiscard]] static ThreatZone of_steps(const Position& position, Bitboard steps) {
        ThreatZone zone;
        steps.for_each([&](Square step) {
            zone.watch<1>(position, step, Cross::through(step, position.general(Us)));
        });
        return zone;
    }

    /// Makes every move from or to these points count as touching the zone.
    void widen(Bitboard points) { any_piece_ |= points; }

    /// The targets by which the enemy piece on `from` would touch the zone.
    [[nodiscard]] Bitboard touched_by(PieceType type, Square from) const {
        const Word all = 0 - Word{any_piece_.contains(from)};
        return Bitboard{all, all} | any_piece_ | arrivals_[index_of(type)];
    }

private:
    static constexpr Colour kThem = opposite(Us);

    /// Parts of one line.
    struct Stretches {
        LineMask any_piece = 0;
        LineMask chariot = 0;
        LineMask cannon = 0;
    };

    /// A chariot matters as the first piece seen from a point, or, for the general's own point, as
    /// the second, where it pins. `Depth` is that number, and a cannon's is one more.
    template <std::size_t Depth>
    [[gnu::always_inline]] static Stretches watch_line(Line line, int place) {
        // within[n] holds the points up to and including the (n + 1)th piece each way.
        std::array<LineMask, Depth + 2> within{};
        LineMask passed = 0;
#pragma GCC unroll 4
        for (LineMask& points : within) {
            passed = points = reach_from(place, line.occupied() & ~passed).chariot();
        }
        // One piece further off, a slider starts to matter as soon as a piece leaves.
        const LineMask near =
            (line.chariots(kThem) & within[Depth]) | (line.cannons(kThem) & within[Depth + 1]);
        return {.any_piece = span_from(place, near),
                .chariot = within[Depth - 1],
                .cannon = Depth == 1 ? within[1] & ~within[0] : within[Depth]};
    }

    template <std::size_t Depth>
    [[gnu::always_inline]] void watch(const Position& position, Square point, Cross vacated) {
        const Line rank = position.rank_through(point).cleared(vacated.rank);
        const Line file = position.file_through(point).cleared(vacated.file);
        const Stretches along_rank = watch_line<Depth>(rank, point.file());
        const Stretches along_file = watch_line<Depth>(file, point.rank());
        const auto squares = [&](LineMask Stretches::* part) {
            return Cross{along_rank.*part & kWholeRank, along_file.*part}.squares(point);
        };
        any_piece_ |= squares(&Stretches::any_piece);
        arrivals_[index_of(PieceType::Chariot)] |= squares(&Stretches::chariot);
        arrivals_[index_of(PieceType::General)] = arrivals_[index_of(PieceType::Chariot)];
        arrivals_[index_of(PieceType::Cannon)] |= squares(&Stretches::cannon);

        const Bitboard horse_points = Bitboard::seen_by(Us, home_point(point).horse_origins[0]);
        const Bitboard soldier_points = Bitboard::seen_by(Us, home_point(point).soldier_origins);
        arrivals_[index_of(PieceType::Horse)] |= horse_points;
        arrivals_[index_of(PieceType::Soldier)] |= soldier_points;
        any_piece_ |= soldier_points & position.pieces(kThem, PieceType::Soldier);
        (horse_points & position.pieces(kThem, PieceType::Horse)).for_each([&](Square horse) {
            any_piece_ |= Bitboard{horse} | Bitboard{horse_leg(horse, point)};
        });
    }

    /// Points that no piece may leave or enter.
    Bitboard any_piece_;
    /// Points that a piece of each type may not enter.
    std::array<Bitboard, kPieceTypeIndices> arrivals_{};
};

}  // namespace chuhe
