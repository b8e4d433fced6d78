#include "tools/train/calibration.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "support/error.h"

namespace chuhe::train {

void Calibration::add(const TrainingGame& game) {
    if (game.result == Result::Ongoing) {
        // Leaving it out would not do, for the games that end early are no fair sample.
        throw InputError{"a game was cut off, and the model needs games played to the end"};
    }
    Colour mover = game.start.side_to_move();
    for (const TrainingMove& move : game.moves) {
        if (move.score) {
            const std::size_t decided = game.result == win_for(mover) ? 0 : 2;
            ++outcomes_[*move.score][game.result == Result::Draw ? 1 : decided];
        }
        mover = opposite(mover);
    }
}

double Calibration::log_likelihood(const WdlModel& model) const {
    double sum = 0;
    for (const auto& [points, counts] : outcomes_) {
        const Wdl wdl = model(Score{points});
        const std::array expected{wdl.win, wdl.draw, wdl.loss};
        for (std::size_t outcome = 0; outcome < counts.size(); ++outcome) {
            sum +=
                static_cast<double>(counts[outcome]) * std::log(std::max(expected[outcome], 1e-9));
        }
    }
    return sum;
}

WdlModel Calibration::best_model() const {
    constexpr double kLargest = 5000;
    WdlModel best;
    double best_fit = log_likelihood(best);
    // The likelihood has one peak, so climbing in ever smaller steps finds it.
    for (int step = 64; step > 0;) {
        const WdlModel from = best;
        bool climbed = false;
        for (const auto& [across, up] : {std::pair{step, 0}, {-step, 0}, {0, step}, {0, -step}}) {
            const WdlModel next{std::clamp(from.even_win + across, 0.0, kLargest),
                                std::clamp(from.spread + up, 1.0, kLargest)};
            if (const double fit = log_likelihood(next); fit > best_fit) {
                best = next;
                best_fit = fit;
                climbed = true;
            }
        }
        step = climbed ? step : step / 2;
    }
    return best;
}

}  // namespace chuhe::train
