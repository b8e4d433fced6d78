#include "search/exchange.h"

#include "bitboard/attacks.h"
#include "bitboard/placement.h"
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
        const Bitboard point{target_};
        Bitboard found = left(side, PieceType::Soldier) & (soldiers_forward(opposite(side), point) |
                                                           soldiers_toward_first_file(side, point) |
                                                           soldiers_toward_last_file(side, point));
        const bool at_home = target_.half() == side;
        const HomePoint& home = home_point(target_);
        if (found.empty() && at_home) {
            const std::size_t eyes = diagonal_blockers(target_, occupied_.half(side));
            found = (left(side, PieceType::Elephant) &
                     Bitboard::seen_by(side, home.elephant_leaps[eyes])) |
                    (left(side, PieceType::Advisor) & Bitboard::seen_by(side, home.advisor_steps));
        }
        if (found.any()) {
            return found;
        }
        const Cross cannons = slider_reach<PieceType::Cannon>(target_, rank_, file_);
        if (const Cross hits{cannons.rank & rank_.cannons(side),
                             cannons.file & file_.cannons(side)};
            (hits.rank | hits.file) != 0) {
            return hits.squares(target_);
        }
        (kHorseLeaps[target_][0] & left(side, PieceType::Horse)).for_each([&](Square horse) {
            if (!occupied_.contains(horse_leg(horse, target_))) {
                found |= Bitboard{horse};
            }
        });
        if (found.empty()) {
            found = in_open_line(side) & left(side, PieceType::Chariot);
        }
        if (found.empty() && at_home) {
            found = left(side, PieceType::General) & Bitboard::seen_by(side, home.general_steps);
        }
        return found;
    }

    /// Whether the general of `side` could stand on the point.
    [[nodiscard]] bool is_safe_for_general(Colour side) const {
        return (least_attackers(opposite(side)) | in_open_line(opposite(side))).empty();
    }

private:
    [[nodiscard]] Bitboard left(Colour side, PieceType type) const {
        return position_.pieces(side, type) & occupied_;
    }

    /// The chariots and the general of `side` with nothing between them and the point.
    [[nodiscard]] Bitboard in_open_line(Colour side) const {
        const Cross reach = slider_reach<PieceType::Chariot>(target_, rank_, file_);
        const Cross hits{reach.rank & rank_.chariots(side), reach.file & file_.chariots(side)};
        return (hits.rank | hits.file) != 0 ? hits.squares(target_) : Bitboard{};
    }

    const Position& position_;
    Square target_;
    Bitboard occupied_;
    Line rank_;
    Line file_;
};

}  // namespace

bool exchange_gains(const Position& position, Move move, int threshold) {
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
