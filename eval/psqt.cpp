#include "eval/psqt.h"

#include <algorithm>

namespace chuhe::psqt {
namespace {

// The sums of a full set, for one side.
constexpr int kFullForce = 53;
constexpr int kFullDefence = 10;

constexpr int kTempo = 8;

class SideSums {
public:
    SideSums(const Sums& sums, Colour colour) : row_{sums.row}, colour_{colour} {}
    int operator[](Lane lane) const { return row_.lanes[lane_of(colour_, lane)]; }

private:
    const Row<kWidth>& row_;
    Colour colour_;
};

/// Attackers are worth more together than apart, and more again against a broken wall.
int attack(SideSums us, SideSums them) {
    const int left = std::max(us[Lane::LeftPressure] - them[Lane::LeftCover], 0);
    const int right = std::max(us[Lane::RightPressure] - them[Lane::RightCover], 0);
    const int breach = kFullDefence - them[Lane::Defence];
    return ((left * left) + (right * right)) * (6 + breach) / 96;
}

/// How much of its lead a side can hope to turn into a win, in sixteenths.
int scale_factor(SideSums leader, SideSums trailer) {
    // A lone chariot does not beat the full wall, nor a lone horse half of it.
    const int surplus = (2 * leader[Lane::Force]) - trailer[Lane::Force] - trailer[Lane::Defence];
    return leader[Lane::Force] == 0 ? 0 : std::clamp(4 + (surplus * 3 / 4), 3, 16);
}

}  // namespace

[[gnu::flatten]] int score(const Sums& sums, Colour side_to_move) {
    const SideSums us{sums, side_to_move};
    const SideSums them{sums, opposite(side_to_move)};
    const int phase = us[Lane::Force] + them[Lane::Force];
    const int placement =
        (((us[Lane::Opening] - them[Lane::Opening]) * phase) +
         ((us[Lane::Endgame] - them[Lane::Endgame]) * ((2 * kFullForce) - phase))) /
        (2 * kFullForce);
    const int lead = placement + attack(us, them) - attack(them, us) + kTempo;
    return lead * (lead > 0 ? scale_factor(us, them) : scale_factor(them, us)) / 16;
}

}  // namespace chuhe::psqt
