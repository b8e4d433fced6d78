// Hundreds of positions at once, in all of which the same side is to reply.
#pragma once

#include <array>

#include "bitboard/position.h"
#include "bitboard/sliced/moves.h"

namespace chuhe::sliced {

/// The replier's pieces stand on the same points in every lane, unless they have been captured. So
/// they are kept as in one position, and only the other side, the enemy, needs planes.
class SlicedBoard {
public:
    /// Puts `position` in every lane. Its side to move is the enemy.
    void assign(const Position& position);

    /// The enemy makes a different move in each lane.
    void play(const SlicedMoves& moves);

    /// Calls `visit()` on the board as it would be if the replier had made `move` just before the
    /// enemy's last moves, which ended on `arrivals`.
    template <class Visit>
    void with_earlier_move(Move move, const Area& arrivals, Visit visit) {
        const Cell from = cell_of(move.from(), replier_);
        const Cell to = cell_of(move.to(), replier_);
        const std::array before{open[from],   room[from],  open[to],   room[to],
                                chariots[to], cannons[to], horses[to], soldiers[to]};
        const Lanes retaken = arrivals.covers(to);
        open[from] = ~room[from];
        room[from] = all_lanes();
        open[to] = no_lanes();
        room[to] = retaken;
        for (Plane* const attackers : {&chariots, &cannons, &horses, &soldiers}) {
            (*attackers)[to] &= retaken;
        }
        const Change change = pieces_.make(move);
        visit();
        pieces_.unmake(change, 0);
        const std::array changed{&open[from],   &room[from],  &open[to],   &room[to],
                                 &chariots[to], &cannons[to], &horses[to], &soldiers[to]};
#pragma GCC unroll 8
        for (std::size_t index = 0; index < changed.size(); ++index) {
            *changed[index] = before[index];
        }
    }

    [[nodiscard]] Colour replier() const { return replier_; }
    [[nodiscard]] Bitboard pieces(PieceType type) const { return pieces_.pieces(replier_, type); }
    /// The replier's general, as it sees the board.
    [[nodiscard]] Square general() const { return pieces_.general(replier_).seen_by(replier_); }

    /// The lanes in which the replier could capture the enemy's general, or faces it.
    [[nodiscard]] Lanes enemy_in_check() const;

    /// The point is empty.
    Plane open;
    /// It is empty or the enemy's, so that the replier has room there.
    Plane room;
    /// The enemy's pieces that can give check. Its general counts as a chariot too, since it
    /// attacks the other general along an open file.
    Plane chariots;
    Plane cannons;
    Plane horses;
    Plane soldiers;
    Plane enemy_general;

private:
    Colour replier_ = Colour::Red;
    /// Only the replier's pieces are right in it.
    Position pieces_ = Position::start();
};

}  // namespace chuhe::sliced
