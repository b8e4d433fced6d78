#include "search/see.h"

#include <cstdlib>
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
[[gnu::flatten, gnu::noinline]] bool stays_ahead(const Position& position, Move move, int lead,
                                                 int at_stake) {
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

/// Whether the attack map, which is of the position before `move`, can be trusted to tell who may
/// take back. It cannot if the mover, by leaving, may open a line, a leg or an eye, or rob a cannon
/// of its screen. Nor can it in their palace, where the taker may be the general.
bool map_tells_recapture(const Position& position, Move move, Colour them) {
    const Square to = move.to();
    const Cross sliders =
        (position.twins(them, PieceType::Chariot) | position.twins(them, PieceType::Cannon))
            .through(to);
    const int files = move.from().file() - to.file();
    const int ranks = move.from().rank() - to.rank();
    const bool in_palace = to.half() == them && home_point(to).general_steps != 0;
    const bool may_uncover = (ranks == 0 && sliders.rank != 0) ||
                             (files == 0 && sliders.file != 0) || std::abs(files * ranks) == 1;
    return !in_palace && !may_uncover;
}

}  // namespace

bool see_at_least(const Position& position, const AttackMap& attacks, Move move, int threshold) {
    // A move fails if even its victim is too little, and passes if it can afford its own piece.
    const int lead = value_of(position.at(move.to()).type()) - threshold;
    const int at_stake = value_of(position.at(move.from()).type());
    if (lead < 0 || lead >= at_stake) {
        return lead >= 0;
    }
    // Most exchanges are settled by the first recapture: there is none, or it is by a piece so
    // small that winning it back would not be enough.
    const Colour them = opposite(position.side_to_move());
    const Attacks& theirs = attacks.of(them);
    const int shortfall = at_stake - lead;
    const bool is_attacked = theirs.all.contains(move.to());
    const Bitboard losing =
        (shortfall > value_of(PieceType::Advisor) ? theirs.lesser : Bitboard{}) |
        (shortfall > value_of(PieceType::Horse) ? theirs.horses | theirs.cannons : Bitboard{});
    if ((!is_attacked || losing.contains(move.to())) && map_tells_recapture(position, move, them)) {
        return !is_attacked;
    }
    return position.side_to_move() == Colour::Red
               ? stays_ahead<Colour::Red>(position, move, lead, at_stake)
               : stays_ahead<Colour::Black>(position, move, lead, at_stake);
}

}  // namespace chuhe
