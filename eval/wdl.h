// What a score means for the result of the game.
#pragma once

#include <cmath>

#include "eval/score.h"
#include "eval/winning_material.h"

namespace chuhe {

/// Every network is trained to this scale, so a score means the same from one to the next: each
/// step of this many points multiplies the odds of the expected result by e.
inline constexpr int kPointsPerLogit = 200;

template <class Real>
[[nodiscard]] Real sigmoid(Real logit) {
    return 1 / (1 + std::exp(-logit));
}

/// The share of the point, from 0 to 1, that the side with this score can expect.
[[nodiscard]] inline double winning_chance(Score score) {
    if (score.is_decisive()) {
        return score.is_win() ? 1 : 0;
    }
    return sigmoid(score.points() / double{kPointsPerLogit});
}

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
    double even_win = 236;
    /// The points over which the odds of a win grow by a factor of e.
    double spread = 180;

    [[nodiscard]] Wdl operator()(Score score) const {
        if (score.is_decisive()) {
            return score.is_win() ? Wdl{.win = 1} : Wdl{.loss = 1};
        }
        const double win = sigmoid((score.points() - even_win) / spread);
        const double loss = sigmoid((-score.points() - even_win) / spread);
        return {.win = win, .draw = 1 - win - loss, .loss = loss};
    }

    /// The same for a score of `position`, in which a side may lack the pieces to win.
    [[nodiscard]] Wdl operator()(Score score, const Position& position) const {
        Wdl wdl = (*this)(score);
        if (!score.is_decisive()) {
            const Colour us = position.side_to_move();
            wdl.win = has_winning_material(position, us) ? wdl.win : 0;
            wdl.loss = has_winning_material(position, opposite(us)) ? wdl.loss : 0;
            wdl.draw = 1 - wdl.win - wdl.loss;
        }
        return wdl;
    }
};

}  // namespace chuhe
