// What a score means for the result of the game.
#pragma once

#include <cmath>

#include "eval/score.h"

namespace chuhe {

/// Every network is trained to this scale, so a score means the same from one to the next: each
/// step of this many points multiplies the odds of the expected result by e.
inline constexpr int kPointsPerLogit = 200;

/// The chances of a win, a draw and a loss, which add up to 1.
struct Wdl {
    double win = 0;
    double draw = 0;
    double loss = 0;
};

/// The chance of a win is a logistic curve in the score, and that of a loss is its mirror image.
/// The defaults are what `chuhe-train calibrate` found in self-play.
struct WdlModel {
    /// The score that wins half the games.
    double even_win = 172;
    /// The points over which the odds of a win grow by a factor of e.
    double spread = 195;

    [[nodiscard]] Wdl operator()(Score score) const {
        if (score.is_decisive()) {
            return score.is_win() ? Wdl{.win = 1} : Wdl{.loss = 1};
        }
        const auto wins = [this](int points) {
            return 1 / (1 + std::exp((even_win - points) / spread));
        };
        const double win = wins(score.points());
        const double loss = wins(-score.points());
        return {.win = win, .draw = 1 - win - loss, .loss = loss};
    }
};

}  // namespace chuhe
