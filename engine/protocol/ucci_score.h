// In UCCI a horse is worth about 100, and mates count down from 10000.
#pragma once

#include <algorithm>

#include "eval/score.h"

namespace chuhe::protocol {

inline constexpr int kPointsInUcciPoint = 3;
inline constexpr int kUcciMate = 10'000;

[[nodiscard]] constexpr int ucci_points(Score score) {
    if (!score.is_mate()) {
        return score.points() / kPointsInUcciPoint;
    }
    return (kUcciMate - score.plies_to_mate()) * (score.is_win() ? 1 : -1);
}

[[nodiscard]] constexpr Score score_of_ucci(long long points) {
    // Some engines count their mates down from more. Those are merely very large scores here.
    const auto size = static_cast<int>(
        std::clamp<long long>(points, -kUcciMate - 1, kUcciMate + 1) * (points < 0 ? -1 : 1));
    const int plies = kUcciMate - size;
    const Score score = plies >= 0 && plies <= 2 * kMaxPly
                            ? Score::mate_in(plies)
                            : Score{std::min(size * kPointsInUcciPoint, Score::kLargestEvaluation)};
    return points < 0 ? -score : score;
}

}  // namespace chuhe::protocol
