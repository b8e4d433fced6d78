// The five mailbox layouts. They differ in one thing: how a piece learns where the board ends.
//
// A layout is a Grid with three more members:
//   for_each_leap<Us, Type>(from, visit)  calls visit(to, blocker) for a piece that does not slide
//   Ray<Index>{from}.advance(cells)       takes a step, and gives the occupant or the border
//   kTableBytes                           the memory that these two read
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "tools/boards/cells.h"
#include "tools/boards/directions.h"

namespace chuhe::boards {

/// Nine cells to a rank, no padding, and one spare cell at the end.
using TightGrid = Grid<kFiles, 0, kSquareCount + 1>;

/// For layouts that try every offset of a piece, and ask `Bounds` which of them stay in bounds.
template <class G, class Bounds>
struct OffsetLayout : G {
    static constexpr std::size_t kTableBytes = Bounds::kTableBytes;

    template <Colour Us, PieceType Type, class Visit>
    [[gnu::always_inline]] static void for_each_leap(Cell from, Visit visit) {
        constexpr Cell kRiver = G::cell_of({0, kRanksPerHalf});
        const bool crossed = Us == Colour::Red ? from >= kRiver : from < kRiver;
        for_each_direction<directions_of({Us, Type})>([&](auto index) {
            constexpr Direction kWay = kDirections[index];
            const bool forbidden = Type == PieceType::Soldier && kWay.files != 0 && !crossed;
            if (!forbidden && Bounds::template keeps<Region::of({Us, Type}), kWay>(from)) {
                visit(from + G::offset(kWay.files, kWay.ranks),
                      from + G::offset(kWay.blocker().files, kWay.blocker().ranks));
            }
        });
    }

    template <std::size_t Index>
    struct Ray {
        Cell cell;

        Occupant advance(const typename G::template ByCell<Occupant>& cells) {
            constexpr Direction kWay = kDirections[Index];
            if (!Bounds::template keeps<Region{}, kWay>(cell)) {
                return Occupant::border();
            }
            cell += G::offset(kWay.files, kWay.ranks);
            return cells[cell];
        }
    };
};

/// 9 by 10: compare the file and the rank with the edges.
struct CoordinateBounds {
    static constexpr auto kFileOf = TightGrid::tabulate<std::uint8_t>(
        [](Square square) { return static_cast<std::uint8_t>(square.file()); });
    static constexpr std::size_t kTableBytes = sizeof kFileOf;

    template <Region Within, Direction Way>
    static bool keeps(Cell from) {
        // Cells are in rank order, so the rank needs no look-up.
        return Within.keeps({Way.files, 0}, kFileOf[from] + Way.files, 0) &&
               (Way.ranks >= 0 || from >= Cell{Within.first_rank - Way.ranks} * kFiles) &&
               (Way.ranks <= 0 || from < Cell{Within.last_rank + 1 - Way.ranks} * kFiles);
    }
};
using PlainLayout = OffsetLayout<TightGrid, CoordinateBounds>;

/// 11 by 14, which is chess's 10 by 12 for this board: two border cells lie between any point and
/// the wrong end of another rank or of the array, and a piece is simply stopped by them.
using PaddedGrid = Grid<11, 23, std::size_t{11} * 14>;

struct SentinelBounds {
    static constexpr std::size_t kTableBytes = 4 * sizeof(PaddedGrid::ByCell<bool>);

    /// The palaces and the river have no border, and take a look-up.
    template <Region Within>
    static constexpr auto kInside = PaddedGrid::tabulate<bool>([](Square square) {
        return Within.keeps({-1, -1}, square.file(), square.rank()) &&
               Within.keeps({1, 1}, square.file(), square.rank());
    });

    template <Region Within, Direction Way>
    static bool keeps(Cell from) {
        if constexpr (Within == Region{}) {
            return true;
        } else {
            return kInside<Within>[from + PaddedGrid::offset(Way.files, Way.ranks)];
        }
    }
};
using PaddedLayout = OffsetLayout<PaddedGrid, SentinelBounds>;

/// 16 by 16, as in 0x88: a cell's two hexadecimal digits are its rank and file, so the index alone
/// tells whether it is on the board. Nine and ten are not powers of two, so a digit is compared
/// where chess tests one bit of it.
using NibbleGrid = Grid<16, 0x33, 256>;

struct NibbleBounds {
    static constexpr std::size_t kTableBytes = 0;

    template <Region Within, Direction Way>
    static bool keeps(Cell from) {
        const auto to = static_cast<int>(from + NibbleGrid::offset(Way.files, Way.ranks));
        return Within.keeps(Way, (to & 0x0F) - 3, (to >> 4) - 3);
    }
};
using NibbleLayout = OffsetLayout<NibbleGrid, NibbleBounds>;

/// `Make(piece, from)` for one piece on each cell.
template <Colour Us, PieceType Type, auto Make>
inline constexpr auto kTableOf =
    TightGrid::tabulate<decltype(Make({}, {}))>([](Square from) { return Make({Us, Type}, from); });

/// Precomputed move arrays, as in GNU Chess: each piece and point has its list of targets.
struct ArrayLayout : TightGrid {
    struct Leap {
        PackedCell to{};
        PackedCell blocker{};
    };
    template <std::size_t Most>
    struct Leaps {
        std::uint8_t count = 0;
        std::array<Leap, Most> items{};
    };
    /// The cells in one direction, and then kNowhere.
    using Track = std::array<PackedCell, kRanks>;

    template <std::size_t Most>
    static constexpr Leaps<Most> list_leaps(Piece piece, Square from) {
        Leaps<Most> leaps;
        for (Word rest = directions_from(piece, from); rest != 0; rest = without_lowest_bit(rest)) {
            const Direction way = kDirections[lowest_bit(rest)];
            leaps.items[leaps.count++] = {
                .to = pack(cell_of(from) + offset(way.files, way.ranks)),
                .blocker = pack(cell_of(from) + offset(way.blocker().files, way.blocker().ranks))};
        }
        return leaps;
    }

    static constexpr auto kTracks = tabulate<std::array<Track, 4>>([](Square from) {
        std::array<Track, 4> tracks{};
        for (std::size_t index = 0; index < tracks.size(); ++index) {
            int file = from.file();
            int rank = from.rank();
            for (PackedCell& cell : tracks[index]) {
                file += kDirections[index].files;
                rank += kDirections[index].ranks;
                cell = pack(Square::exists(file, rank) ? cell_of({file, rank}) : kNowhere);
            }
        }
        return tracks;
    });

    /// Each side has a table for the general, the advisor, the elephant and the soldier.
    static constexpr std::size_t kTableBytes =
        sizeof kTracks + (8 * sizeof(ByCell<Leaps<4>>)) + sizeof(ByCell<Leaps<8>>);

    template <Colour Us, PieceType Type, class Visit>
    [[gnu::always_inline]] static void for_each_leap(Cell from, Visit visit) {
        constexpr bool kHorse = Type == PieceType::Horse;
        const auto& leaps =
            kTableOf<(kHorse ? Colour::Red : Us), Type, list_leaps<(kHorse ? 8 : 4)>>[from];
        for (std::size_t index = 0; index < leaps.count; ++index) {
            visit(unpack(leaps.items[index].to), unpack(leaps.items[index].blocker));
        }
    }

    template <std::size_t Index>
    struct Ray {
        Cell cell;
        const PackedCell* next = kTracks[cell][Index].data();

        Occupant advance(const ByCell<Occupant>& cells) {
            cell = unpack(*next++);
            return cells[cell];
        }
    };
};

/// An indexed move table: each piece and point has a mask of the directions that are open to it,
/// over one array of offsets that all pieces share.
struct IndexedLayout : TightGrid {
    struct Offsets {
        std::int8_t to;
        std::int8_t blocker;
    };

    static constexpr auto kOffsets = [] {
        std::array<Offsets, kDirections.size()> offsets{};
        for (std::size_t index = 0; const Direction way : kDirections) {
            offsets[index++] = {
                static_cast<std::int8_t>(offset(way.files, way.ranks)),
                static_cast<std::int8_t>(offset(way.blocker().files, way.blocker().ranks))};
        }
        return offsets;
    }();

    /// Each side has masks for four pieces, and they share those of the horse and the sliders.
    static constexpr std::size_t kTableBytes =
        sizeof kOffsets + (10 * sizeof(ByCell<DirectionSet>));

    template <Colour Us, PieceType Type, class Visit>
    [[gnu::always_inline]] static void for_each_leap(Cell from, Visit visit) {
        constexpr Colour kOwner = Type == PieceType::Horse ? Colour::Red : Us;
        for (Word rest = kTableOf<kOwner, Type, directions_from>[from]; rest != 0;
             rest = without_lowest_bit(rest)) {
            const Offsets offsets = kOffsets[lowest_bit(rest)];
            visit(from + offsets.to, from + offsets.blocker);
        }
    }

    template <std::size_t Index>
    struct Ray {
        Cell cell;

        Occupant advance(const ByCell<Occupant>& cells) {
            const auto& open = kTableOf<Colour::Red, PieceType::Chariot, directions_from>;
            if ((open[cell] & (1U << Index)) == 0) {
                return Occupant::border();
            }
            cell += offset(kDirections[Index].files, kDirections[Index].ranks);
            return cells[cell];
        }
    };
};

}  // namespace chuhe::boards
