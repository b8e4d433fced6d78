#include "search/see.h"

#include <optional>

#include "bitboard/attacks.h"
#include "eval/piece_values.h"

namespace chuhe {
namespace {

/// The board around one point, as the pieces that capture on it leave their places.
class Exchange {
public:
    Exchange(const Position& position, Move move)
        : position_{position},
          target_{move.to()},
          occupied_{position.occupied()},
          lines_{position.occupied_through(target_)} {
        remove(move.from());
    }

    void remove(Square square) {
        occupied_ ^= Bitboard{square};
        lines_ = lines_.without(Cross::through(target_, square));
    }

    template <Colour Side>
    [[nodiscard]] std::optional<Square> least_attacker() const {
        const auto left = [this](PieceType type) {
            return position_.pieces(Side, type) & occupied_;
        };
        if (const Bitboard soldiers = left(PieceType::Soldier) & soldier_origins(Side, target_);
            soldiers.any()) {
            return soldiers.first();
        }
        const HomePoint& home = home_point(target_);
        const bool at_home = target_.half() == Side;
        if (at_home) {
            const std::size_t eyes = diagonal_blockers(target_, occupied_.half(Side));
            const Word wall = (left(PieceType::Elephant).half(Side) & home.elephant_leaps[eyes]) |
                              (left(PieceType::Advisor).half(Side) & home.advisor_steps);
            if (wall != 0) {
                return Square::in_half(Side, lowest_bit(wall));
            }
        }
        if (const Word cannons = bearing<PieceType::Cannon>({Side, PieceType::Cannon}).both()) {
            return Cross::square_at(target_, lowest_bit(cannons));
        }
        for (const Square horse : left(PieceType::Horse) & kHorseLeaps[target_][0]) {
            if (!occupied_.contains(horse_leg(horse, target_))) {
                return horse;
            }
        }
        if (const Word chariots = bearing<PieceType::Chariot>({Side, PieceType::Chariot}).both()) {
            return Cross::square_at(target_, lowest_bit(chariots));
        }
        return at_home && (left(PieceType::General).half(Side) & home.general_steps) != 0
                   ? std::optional{position_.general(Side)}
                   : std::nullopt;
    }

    /// Whether the general of `Side` could stand on the point.
    template <Colour Side>
    [[nodiscard]] [[gnu::noinline]] bool is_safe_for_general() const {
        return !least_attacker<opposite(Side)>() &&
               bearing<PieceType::Chariot>({opposite(Side), PieceType::General}).file == 0;
    }

private:
    /// Where `piece` stands and, moving as a `Slider`, bears on the point.
    template <PieceType Slider>
    [[nodiscard]] Cross bearing(Piece piece) const {
        return slider_reach<Slider>(target_, lines_) & lines_ &
               position_.twins(piece.colour(), piece.type()).through(target_);
    }

    const Position& position_;
    Square target_;
    Bitboard occupied_;
    /// The occupied points of its rank and file.
    Cross lines_;
};

/// Whether `Us`, who has just moved to the point, stays ahead. `lead` is how far the side that
/// captured last is past what it needs, and `at_stake` is the value of its piece on the point.
template <Colour Us>
[[gnu::flatten]] bool stays_ahead(const Position& position, Move move, int lead, int at_stake) {
    Exchange exchange{position, move};
    // Whether `Side` can take back and so get ahead.
    const auto takes_back = [&]<Colour Side>() {
        const std::optional<Square> attacker = exchange.least_attacker<Side>();
        if (!attacker) {
            return false;
        }
        const PieceType type = position.at(*attacker).type();
        exchange.remove(*attacker);
        // A tie is enough for the first mover, so the other side needs one point more.
        lead = at_stake - lead - 1;
        at_stake = value_of(type);
        return type != PieceType::General || Exchange{exchange}.is_safe_for_general<Side>();
    };
    while (takes_back.template operator()<opposite(Us)>()) {
        if (lead >= at_stake || !takes_back.template operator()<Us>()) {
            return false;
        }
        if (lead >= at_stake) {
            break;
        }
    }
    return true;
}

}  // namespace

bool see_at_least(const Position& position, Move move, int threshold) {
    const int lead = value_of(position.at(move.to()).type()) - threshold;
    const int at_stake = value_of(position.at(move.from()).type());
    if (lead < 0 || lead >= at_stake) {
        return lead >= 0;
    }
    return position.side_to_move() == Colour::Red
               ? stays_ahead<Colour::Red>(position, move, lead, at_stake)
               : stays_ahead<Colour::Black>(position, move, lead, at_stake);
}

}  // namespace chuhe
