// The replier's legal moves, in all lanes at once.
//
// A check can come along eight lines, of which no two share a point. Four are rays, for chariots,
// cannons and soldiers. Each of the others is a horse's leg with the two points behind it.
//
//         .  5  0  4  .
//         5  5  0  4  4          0-3  the rays, out to the edge
//         3  3  K  2  2          4-7  the legs, diagonally next to the general K, and their horses
//         7  7  1  6  6
//         .  7  1  6  .
//
// A move changes at most two lines: the one that it leaves and the one that it lands on. It is
// legal if neither of those gives check after it, and no other did before. That one rule covers
// pins, screens, blocks and double checks.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "bitboard/sliced/board.h"
#include "bitboard/sliced/steps.h"

namespace chuhe::sliced {

class Replies {
public:
    explicit Replies(SlicedBoard& board) : board_{board} {}

    /// Calls `sink(from, to, lanes)` once for each move that the replier might have, with those of
    /// `lanes` in which it is legal, which may be none. Returns the sink, so that it can stay in
    /// registers.
    template <class Sink>
    [[gnu::noinline, gnu::flatten]] Sink generate(Lanes lanes, Sink sink) {
        find_checks();
        add_general_steps(lanes, sink);
        add_moves<PieceType::Chariot>(lanes, sink);
        add_moves<PieceType::Cannon>(lanes, sink);
        add_moves<PieceType::Horse>(lanes, sink);
        add_moves<PieceType::Elephant>(lanes, sink);
        add_moves<PieceType::Advisor>(lanes, sink);
        add_moves<PieceType::Soldier>(lanes, sink);
        return sink;
    }

    /// The lanes in which the last generate() found the replier in check.
    [[nodiscard]] Lanes in_check() const { return checks_.one_or_more; }

private:
    static constexpr std::size_t kRays = 4;
    static constexpr std::size_t kLines = 8;
    /// The line of the points that are on none.
    static constexpr std::size_t kNoLine = kLines;
    using ByLine = std::array<Lanes, kLines + 1>;

    /// What comes down a ray toward the general, onto a point.
    struct Incoming {
        /// A chariot, or a cannon over its screen.
        Lanes attack = no_lanes();
        /// A cannon that still lacks a screen.
        Lanes cannon = no_lanes();
    };

    /// The lines around a general on one point of the palace.
    struct Geometry {
        Cell general = 0;
        std::array<int, kRays> ray_lengths{};
        ByCell<std::uint8_t> line_of;
    };
    static const std::array<Geometry, 9> kGeometries;

    /// What the scan of a line learns about its points.
    struct Findings {
        /// The check mask: a piece that lands here leaves no check along this point's line.
        Plane landing;
        /// The pins: the line would give check if this point were empty.
        Plane pinned;
        /// For each ray, the attacks from beyond onto the general's point, and onto the next one.
        std::array<std::array<Lanes, 2>, kRays> attack_onto{};
    };

    void find_checks();
    /// These return the lanes with a check along the line.
    Lanes scan(std::size_t line, Findings& found) const;
    Lanes scan_ray(std::size_t ray, Findings& found) const;
    Lanes scan_leg(std::size_t line, Findings& found) const;
    /// What goes on toward the general from `cell`, if `incoming` comes onto it.
    [[nodiscard]] Incoming passed(Incoming incoming, Cell cell) const;
    /// The lanes in which the general is attacked once it has stepped along `ray`.
    [[nodiscard]] Lanes attacks_after_step(std::size_t ray) const;

    template <class Sink>
    void add_general_steps(Lanes lanes, Sink& sink) const;
    template <PieceType Type, class Sink>
    void add_moves(Lanes lanes, Sink& sink);

    SlicedBoard& board_;
    const Geometry* geometry_ = nullptr;
    ByLine check_along_{};
    CountToThree checks_;
    /// For each line, the lanes with no check along any other.
    ByLine safe_elsewhere_{};
    Findings found_;
    /// For one line, with one of its pieces lifted off the board.
    Findings found_when_lifted_;
};

inline constexpr std::array<Cell, 4> kRaySteps{kForward, -kForward, kSideways, -kSideways};

template <class Sink>
void Replies::add_general_steps(Lanes lanes, Sink& sink) const {
    const Cell general = geometry_->general;
#pragma GCC unroll 4
    for (std::size_t ray = 0; ray < kRays; ++ray) {
        const Cell to = general + kRaySteps[ray];
        if (kCanStandOn<PieceType::General>[to]) {
            if (const Lanes stepping = lanes & board_.room[to]; any(stepping)) {
                sink(general, to, stepping & ~attacks_after_step(ray));
            }
        }
    }
}

template <PieceType Type, class Sink>
void Replies::add_moves(Lanes lanes, Sink& sink) {
    const ByCell<std::uint8_t>& line_of = geometry_->line_of;
    const Colour replier = board_.replier();
    board_.pieces(Type).for_each([&](Square square) {
        const Cell from = cell_of(square, replier);
        // Where the piece's own point has room, it has been captured.
        const Lanes present = lanes & ~board_.room[from];
        const std::size_t line = line_of[from];
        if (line == kNoLine) {
            for_each_target<Type>(board_.open, from, present, [&](Cell to, Lanes reaching) {
                sink(from, to, reaching & found_.landing[to] & safe_elsewhere_[line_of[to]]);
            });
            return;
        }

        // It may leave its line where it is not pinned. If that line gives check all the same, the
        // piece is a cannon's screen, and by leaving it ends one check.
        const Lanes unpinned = ~found_.pinned[from];
        const Lanes screening = check_along_[line];
        // Only a piece that moves straight can stay on its line, which is scanned again without it.
        constexpr bool kMovesStraight = Type >= PieceType::Chariot;
        if constexpr (kMovesStraight) {
            const Lanes open = std::exchange(board_.open[from], all_lanes());
            scan(line, found_when_lifted_);
            board_.open[from] = open;
        }
        for_each_target<Type>(board_.open, from, present, [&](Cell to, Lanes reaching) {
            const std::size_t other = line_of[to];
            if (kMovesStraight && other == line) {
                sink(from, to, reaching & found_when_lifted_.landing[to] & safe_elsewhere_[line]);
                return;
            }
            const Lanes one_more =
                ~choose(check_along_[other], checks_.three_or_more, checks_.two_or_more);
            sink(from, to,
                 reaching & unpinned & found_.landing[to] &
                     choose(screening, one_more, safe_elsewhere_[other]));
        });
    });
}

}  // namespace chuhe::sliced
