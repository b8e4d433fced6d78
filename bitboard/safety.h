// The safety of one side's general: all that separates legal moves from pseudo-legal ones.
#pragma once

#include "bitboard/leapers.h"
#include "bitboard/palace_lines.h"
#include "bitboard/position.h"

namespace chuhe {

/// How the enemy limits the moves of every piece but the general. Chess has pins and a check mask.
/// The cannon adds pins of two pieces at once, and points that no piece may step onto.
///
///     K . N . r        N is pinned by a chariot, or by the other general
///     K . N . B c      N and B are both pinned: without either, the other is a screen
///     K * * * c        the points * would give the cannon its screen
///     K * N * c        check: block on a point *, take the cannon, or move N away
struct Restraints {
    /// The pieces whose moves each need an exact test. A horse's leg may be one, and so is the
    /// screen of a cannon that gives check.
    Bitboard pinned;
    Bitboard screen_points;
    /// The checking pieces and the points on their way to the general. Empty when not in check.
    Bitboard check_mask;
};

template <Colour Us>
class Safety {
public:
    explicit Safety(const Position& position)
        : position_{position}, general_{position.general(Us)} {}

    [[nodiscard]] Square general() const { return general_; }

    [[nodiscard]] bool in_check() const {
        return is_attacked(general_, far_attackers(), near_attackers());
    }

    /// Those of the general's `steps`, points of its own half, that are not attacked.
    [[nodiscard]] Word safe_steps(Word steps) const {
        // Its old point is never a leg on the way to the new one, so only the lines change.
        FarAttackers far = far_attackers();
        far.occupied ^= TwinSet::of(general_);
        const NearAttackers near = near_attackers();
        const bool leapers = ((near.horses | near.soldiers) & kNearPalace) != 0;
        Word safe = 0;
        Bitboard::seen_by(Us, steps).for_each([&](Square to) {
            const bool attacked = leapers ? is_attacked(to, far, near) : far.attack(to);
            safe |= Word{!attacked} << to.bit();
        });
        return safe;
    }

    /// The exact test for a move of any other piece: whether the general is safe on the board that
    /// the move would leave. Only the few sets that matter are changed, and in registers.
    [[nodiscard]] bool allows(Move move) const {
        const TwinSet& entered = TwinSet::of(move.to());
        const Word to = entered.squares().half(Us);
        const FarAttackers far = far_attackers();
        const NearAttackers near = near_attackers();
        return !is_attacked(general_,
                            {.occupied = (far.occupied ^ TwinSet::of(move.from())) | entered,
                             .chariots = far.chariots.without(entered),
                             .cannons = far.cannons.without(entered)},
                            {.occupied = (near.occupied ^ home_bit(move.from())) | to,
                             .horses = near.horses & ~to,
                             .soldiers = near.soldiers & ~to});
    }

    /// Whether a move of the enemy's would give check.
    [[nodiscard]] bool is_checked_by(Move move) const {
        const TwinSet& entered = TwinSet::of(move.to());
        const TwinSet both = TwinSet::of(move.from()) ^ entered;
        // Most moves neither end where they could take part in a check, nor uncover anything.
        if (!both.meets(kPalaceLines[general_].surroundings)) {
            return false;
        }
        const PieceType mover = position_.at(move.from()).type();
        const Word from = home_bit(move.from());
        const Word to = home_bit(move.to());
        const auto moved = [&](PieceType type) { return mover == type ? from | to : 0; };
        const FarAttackers far = far_attackers();
        const NearAttackers near = near_attackers();
        // No legal move makes the generals face each other, so only chariots count here.
        return is_attacked(general_,
                           {.occupied = (far.occupied ^ both) | entered,
                            .chariots = position_.twins(kThem, PieceType::Chariot) ^
                                        both.only_if(mover == PieceType::Chariot),
                            .cannons = far.cannons ^ both.only_if(mover == PieceType::Cannon)},
                           {.occupied = (near.occupied ^ from) | to,
                            .horses = near.horses ^ moved(PieceType::Horse),
                            .soldiers = near.soldiers ^ moved(PieceType::Soldier)});
    }

    [[nodiscard]] [[gnu::always_inline]] Restraints restraints() const {
        Restraints found;
        const Cross ours = position_.twins(Us).through(general_);
        const Cross occupied = ours | position_.twins(kThem).through(general_);
        const Cross chariots = position_.twins(kThem, PieceType::Chariot).through(general_);
        const Cross cannons = position_.twins(kThem, PieceType::Cannon).through(general_);
        const LineMask general = position_.twins(kThem, PieceType::General).through(general_).file;
        if ((chariots.rank | cannons.rank) != 0) {
            scan({occupied.rank, ours.rank, chariots.rank, cannons.rank}, general_.file(), found,
                 [this](LineMask points) { return on_rank_of(general_, points); });
        }
        scan({occupied.file, ours.file, chariots.file | general, cannons.file}, general_.rank(),
             found, [this](LineMask points) { return on_file_of(general_, points); });

        const NearAttackers near = near_attackers();
        const HomePoint& point = home_point(general_);
        const Word soldiers = near.soldiers & point.soldier_origins;
        const Word horses = near.horses & point.horse_origins[0];
        if ((soldiers | horses) != 0) {
            // Of the points beside such a horse, only its leg is diagonally next to the general.
            const Word legs =
                ((horses << 1) | (horses >> 1) | (horses << kFiles) | (horses >> kFiles)) &
                point.diagonals;
            const Word checking =
                horses & point.horse_origins[diagonal_blockers(general_, near.occupied)];
            found.check_mask |=
                Bitboard::seen_by(Us, soldiers | checking | (legs & ~near.occupied));
            found.pinned |= Bitboard::seen_by(Us, legs & position_.pieces(Us).half(Us));
        }
        return found;
    }

private:
    static constexpr Colour kThem = opposite(Us);

    /// The points from which a horse or a soldier can attack the palace, and a few more.
    static constexpr Word kNearPalace = kHalfPoints & ~(kFirstFile | kLastFile);

    /// The enemy's horses and soldiers, and what may block them. Only our half of the board can
    /// hold a leaper that reaches the palace, or its leg.
    struct NearAttackers {
        Word occupied;
        Word horses;
        Word soldiers;
    };

    /// One line through our general.
    struct Line {
        LineMask occupied;
        LineMask ours;
        LineMask chariots;
        LineMask cannons;
    };

    [[nodiscard]] static Word home_bit(Square square) {
        return TwinSet::of(square).squares().half(Us);
    }

    [[nodiscard]] NearAttackers near_attackers() const {
        return {.occupied = position_.occupied().half(Us),
                .horses = position_.pieces(kThem, PieceType::Horse).half(Us),
                .soldiers = position_.pieces(kThem, PieceType::Soldier).half(Us)};
    }

    [[nodiscard]] FarAttackers far_attackers() const {
        return {.occupied = position_.twins(Us) | position_.twins(kThem),
                .chariots = position_.twins(kThem, PieceType::Chariot) |
                            position_.twins(kThem, PieceType::General),
                .cannons = position_.twins(kThem, PieceType::Cannon)};
    }

    /// For a point of our palace.
    [[nodiscard]] [[gnu::always_inline]] static bool is_attacked(Square point,
                                                                 const FarAttackers& far,
                                                                 NearAttackers near) {
        const HomePoint& home = home_point(point);
        const Word leapers =
            (home.horse_origins[diagonal_blockers(point, near.occupied)] & near.horses) |
            (home.soldier_origins & near.soldiers);
        return (leapers | Word{far.attack(point)}) != 0;
    }

    /// Adds what the enemy's chariots, cannons and general do on one line through our general.
    template <class ToSquares>
    [[gnu::always_inline]] static void scan(Line line, int place, Restraints& found,
                                            ToSquares to_squares) {
        const Reach reach = reach_from(place, line.occupied);
        const LineMask chariots = line.chariots;
        const LineMask cannons = line.cannons;
        const LineMask checking = (chariots & reach.chariot()) | (cannons & reach.cannon());
        const LineMask pinning = (chariots & reach.cannon()) | (cannons & reach.third());
        const LineMask unscreened = cannons & reach.chariot();
        if ((checking | pinning | unscreened) == 0) {
            return;
        }
        found.pinned |= to_squares(span_from(place, checking | pinning) & line.ours);
        if ((checking | unscreened) != 0) {
            found.screen_points |= to_squares(span_from(place, unscreened) & ~unscreened);
            found.check_mask |= to_squares(span_from(place, checking));
        }
    }

    const Position& position_;
    Square general_;
};

}  // namespace chuhe
