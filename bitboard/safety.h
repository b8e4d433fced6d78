// The safety of one side's general: all that separates legal moves from possible ones.
#pragma once

#include "bitboard/leapers.h"
#include "bitboard/position.h"

namespace chuhe {

/// How the enemy limits the moves of every piece but the general.
struct Restraints {
    /// Pieces whose moves each need an exact test: one that is pinned by a chariot or the other
    /// general, either of a cannon's two screens, a horse's leg, and a checking cannon's screen.
    Bitboard at_risk;
    /// Open points where a piece would give a cannon its screen.
    Bitboard barred;
    /// The checking pieces and the points on their way to the general. Empty when not in check.
    Bitboard remedies;
};

template <Colour Us>
class Safety {
public:
    explicit Safety(const Position& position)
        : position_{position},
          general_{position.general(Us)},
          leapers_{.occupied = position.occupied().half(Us),
                   .horses = position.pieces(kThem, PieceType::Horse).half(Us),
                   .soldiers = position.pieces(kThem, PieceType::Soldier).half(Us)} {}

    [[nodiscard]] Square general() const { return general_; }

    [[nodiscard]] bool in_check() const {
        return is_attacked(general_, position_.rank_through(general_),
                           position_.file_through(general_), leapers_);
    }

    /// Whether the general may step to `to`.
    [[nodiscard]] bool allows_step(Square to) const {
        // Its old point is never a leg on the way to the new one, so only the lines change.
        const auto [rank, file] = Cross::through(to, general_);
        return !is_attacked(to, position_.rank_through(to).cleared(rank),
                            position_.file_through(to).cleared(file), leapers_);
    }

    /// The exact test for a move of any other piece.
    [[nodiscard]] bool allows(Move move) const {
        const Cross left = Cross::through(general_, move.from());
        const Cross entered = Cross::through(general_, move.to());
        const Word from = Bitboard{move.from()}.half(Us);
        const Word to = Bitboard{move.to()}.half(Us);
        return !is_attacked(
            general_, position_.rank_through(general_).cleared(left.rank).blocked(entered.rank),
            position_.file_through(general_).cleared(left.file).blocked(entered.file),
            {.occupied = (leapers_.occupied ^ from) | to,
             .horses = leapers_.horses & ~to,
             .soldiers = leapers_.soldiers & ~to});
    }

    /// Whether a move of the enemy's would give check.
    [[nodiscard]] bool is_checked_by(Move move) const {
        // Most moves neither end where they could take part in a check, nor uncover anything.
        const Word horses = Bitboard{move.to()}.half(Us) | leapers_.horses;
        const Cross left = Cross::through(general_, move.from());
        const Cross entered = Cross::through(general_, move.to());
        if ((left.rank | left.file | entered.rank | entered.file |
             (horses & home_point(general_).horse_origins[0])) == 0) {
            return false;
        }
        return is_attacked_after(move, general_, position_.rank_through(general_),
                                 position_.file_through(general_));
    }

    /// After how many of these quiet moves of the enemy's the general could step to `to`.
    [[nodiscard]] int count_allowing_step(Square to, const MoveList& moves) const {
        const Cross vacated = Cross::through(to, general_);
        const Line rank = position_.rank_through(to).cleared(vacated.rank);
        const Line file = position_.file_through(to).cleared(vacated.file);
        int count = 0;
        for (const Move move : moves) {
            count += int{!is_attacked_after(move, to, rank, file)};
        }
        return count;
    }

    [[nodiscard]] [[gnu::always_inline]] Restraints restraints() const {
        Restraints found;
        scan(position_.rank_through(general_), general_.file(), found,
             [this](LineMask points) { return on_rank_of(general_, points); });
        scan(position_.file_through(general_), general_.rank(), found,
             [this](LineMask points) { return on_file_of(general_, points); });

        const HomePoint& point = home_point(general_);
        found.remedies |= Bitboard::seen_by(Us, leapers_.soldiers & point.soldier_origins);
        Bitboard::seen_by(Us, leapers_.horses & point.horse_origins[0]).for_each([&](Square horse) {
            const Word leg = Word{1} << horse_leg(horse, general_).bit();
            if ((leapers_.occupied & leg) == 0) {
                found.remedies |= Bitboard::seen_by(Us, leg | (Word{1} << horse.bit()));
            }
            found.at_risk |= Bitboard::seen_by(Us, leg & position_.pieces(Us).half(Us));
        });
        return found;
    }

private:
    static constexpr Colour kThem = opposite(Us);

    /// The enemy's horses and soldiers, and what may block them. Only our half of the board can
    /// hold a leaper that reaches the palace, or its leg.
    struct Leapers {
        Word occupied;
        Word horses;
        Word soldiers;
    };

    /// For a palace point.
    [[nodiscard]] [[gnu::always_inline]] bool is_attacked(Square point, Line rank, Line file,
                                                          Leapers enemy) const {
        const HomePoint& home = home_point(point);
        const Word leapers =
            (home.horse_origins[diagonal_blockers(point, enemy.occupied)] & enemy.horses) |
            (home.soldier_origins & enemy.soldiers);
        return ((reach_from(point.file(), rank.occupied()).attack_origins() & rank.sliders(kThem)) |
                (reach_from(point.rank(), file.occupied()).attack_origins() & file.sliders(kThem)) |
                leapers) != 0;
    }

    /// The same after a move of the enemy's. The lines are those before it.
    [[nodiscard]] [[gnu::always_inline]] bool is_attacked_after(Move move, Square point, Line rank,
                                                                Line file) const {
        const Piece mover = position_.at(move.from());
        const Cross left = Cross::through(point, move.from());
        const Cross entered = Cross::through(point, move.to());
        const Word from = Bitboard{move.from()}.half(Us);
        const Word to = Bitboard{move.to()}.half(Us);
        const auto moved = [&](PieceType type) { return mover.type() == type ? from | to : 0; };
        return is_attacked(point, rank.cleared(left.rank).with(mover, entered.rank),
                           file.cleared(left.file).with(mover, entered.file),
                           {.occupied = (leapers_.occupied ^ from) | to,
                            .horses = leapers_.horses ^ moved(PieceType::Horse),
                            .soldiers = leapers_.soldiers ^ moved(PieceType::Soldier)});
    }

    /// Adds what the enemy's chariots, cannons and general do on one line through our general.
    template <class ToSquares>
    [[gnu::always_inline]] static void scan(Line line, int place, Restraints& found,
                                            ToSquares to_squares) {
        const Reach reach = reach_from(place, line.occupied());
        const LineMask chariots = line.chariots(kThem);
        const LineMask cannons = line.cannons(kThem);
        const LineMask checking = (chariots & reach.chariot()) | (cannons & reach.cannon());
        const LineMask pinning = (chariots & reach.cannon()) | (cannons & reach.third());
        const LineMask unscreened = cannons & reach.chariot();
        if ((checking | pinning | unscreened) == 0) {
            return;
        }
        found.at_risk |= to_squares(span_from(place, checking | pinning) & line.pieces(Us));
        if ((checking | unscreened) != 0) {
            found.barred |= to_squares(span_from(place, unscreened) & ~unscreened);
            found.remedies |= to_squares(span_from(place, checking));
        }
    }

    const Position& position_;
    Square general_;
    Leapers leapers_;
};

}  // namespace chuhe
