#include "search/exchange.h"

#include "bitboard/attacks.h"
#include "eval/piece_values.h"

namespace chuhe {
namespace {

/// The board around one point, as the pieces that capture on it leave their places.
class Exchange {
public:
    Exchange(const Position& position, Square target)
        : position_{position},
          target_{target},
          occupied_{position.occupied()},
          rank_{position.rank_through(target)},
          file_{position.file_through(target)} {}

    void remove(Square square) {
        occupied_ = occupied_.without(Bitboard{square});
        rank_ = rank_.cleared(LineMask{square.rank() == target_.rank()} << square.file());
        file_ = file_.cleared(LineMask{square.file() == target_.file()} << square.rank());
    }

    /// The attackers of `side` that are of its least valuable attacking type.
    [[nodiscard]] Bitboard least_attackers(Colour side) const {
        // Most points have no attacker at all, so find that out with a single branch.
        const HomePoint& home = home_point(target_);
        const Word at_home = target_.half() == side ? ~Word{0} : 0;
        const auto guards = [&](PieceType type, Word origins) {
            return position_.pieces(side, type).half(side) & occupied_.half(side) & origins &
                   at_home;
        };
        const std::size_t eyes = diagonal_blockers(target_, occupied_.half(side));
        const Word wall = guards(PieceType::Elephant, home.elephant_leaps[eyes]) |
                          guards(PieceType::Advisor, home.advisor_steps);
        const Word general = guards(PieceType::General, home.general_steps);
        const Bitboard soldiers = left(side, PieceType::Soldier) & soldier_origins(side, target_);
        const Bitboard horses = left(side, PieceType::Horse) & kHorseLeaps[target_][0];
        const Cross cannons = sliders<PieceType::Cannon>(side);
        const Cross chariots = sliders<PieceType::Chariot>(side);
        if ((soldiers | horses | Bitboard{wall | general, cannons.both() | chariots.both()})
                .empty()) {
            return {};
        }

        if (soldiers.any()) {
            return soldiers;
        }
        if (wall != 0) {
            return Bitboard::seen_by(side, wall);
        }
        if (cannons.both() != 0) {
            return cannons.squares(target_);
        }
        for (const Square horse : horses) {
            if (!occupied_.contains(horse_leg(horse, target_))) {
                return Bitboard{horse};
            }
        }
        const Bitboard found = chariots.squares(target_) & left(side, PieceType::Chariot);
        return found.any() ? found : Bitboard::seen_by(side, general);
    }

    /// Whether the general of `side` could stand on the point.
    [[nodiscard]] bool is_safe_for_general(Colour side) const {
        return least_attackers(opposite(side)).empty() &&
               sliders<PieceType::Chariot>(opposite(side)).both() == 0;
    }

private:
    [[nodiscard]] Bitboard left(Colour side, PieceType type) const {
        return position_.pieces(side, type) & occupied_;
    }

    /// The chariots or cannons of `side` that bear on the point. A general counts as a chariot.
    template <PieceType Type>
    [[nodiscard]] Cross sliders(Colour side) const {
        const Cross reach = slider_reach<Type>(target_, rank_, file_);
        if constexpr (Type == PieceType::Chariot) {
            return {reach.rank & rank_.chariots(side), reach.file & file_.chariots(side)};
        } else {
            return {reach.rank & rank_.cannons(side), reach.file & file_.cannons(side)};
        }
    }

    const Position& position_;
    Square target_;
    Bitboard occupied_;
    Line rank_;
    Line file_;
};

}  // namespace

[[gnu::flatten]] bool exchange_gains(const Position& position, Move move, int threshold) {
    // `lead` is how far the side that captured last is past what it needs.
    int lead = value_of(position.at(move.to()).type()) - threshold;
    int at_stake = value_of(position.at(move.from()).type());
    if (lead < 0 || lead >= at_stake) {
        return lead >= 0;
    }

    Exchange exchange{position, move.to()};
    exchange.remove(move.from());
    const Colour us = position.side_to_move();
    Colour leader = us;
    while (lead < at_stake) {
        const Colour side = opposite(leader);
        const Bitboard attackers = exchange.least_attackers(side);
        if (attackers.empty()) {
            break;
        }
        const PieceType type = position.at(attackers.first()).type();
        exchange.remove(attackers.first());
        if (type == PieceType::General && !exchange.is_safe_for_general(side)) {
            break;
        }
        // A tie is enough for the first mover, so the other side needs one point more.
        lead = at_stake - lead - 1;
        at_stake = value_of(type);
        leader = side;
    }
    return leader == us;
}

}  // namespace chuhe
