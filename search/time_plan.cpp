#include "search/time_plan.h"

#include <algorithm>

#include "search/parameters.h"

namespace chuhe {
namespace {

/// Keeps any time that a GUI may send positive, and small enough to multiply.
TimePlan::Duration tamed(Milliseconds time) {
    return std::clamp<Milliseconds>(time, Milliseconds{0}, std::chrono::years{10});
}

}  // namespace

TimePlan::TimePlan(const Limits& limits, Milliseconds overhead) {
    if (limits.clock) {
        const TimeLeft& clock = *limits.clock;
        const int moves = clock.moves_to_go > 0 ? std::min(clock.moves_to_go, param::planned_moves)
                                                : param::planned_moves;
        const Duration usable =
            std::max(tamed(clock.remaining) - overhead, tamed(clock.remaining) / 16);
        // Each later move brings the increment and costs the overhead.
        const Duration later = (tamed(clock.increment) - overhead) * (moves - 1);
        share_ = std::max(usable + later, usable / 4) / moves;
        hard_limit_ = std::min(*share_ * 4, usable * (moves == 1 ? 8 : 5) / 10);
    }
    if (limits.move_time) {
        const Duration whole = tamed(*limits.move_time);
        const Duration fixed = std::max(whole - overhead, whole / 2);
        hard_limit_ = std::min(hard_limit_.value_or(fixed), fixed);
    }
}

std::optional<TimePlan::Duration> TimePlan::soft_limit(Stability stability) const {
    if (!share_) {
        return std::nullopt;
    }
    // Each factor is 1 for an ordinary move.
    const double for_changes =
        1 + (param::time_for_changes * (4 - std::min(stability.iterations, 7)) / 1000.0);
    const double for_trouble =
        1 + (param::time_for_trouble * std::clamp(stability.score_drop, -10, 50) / 1000.0);
    const double for_rivals = 1 + (param::time_for_rivals * (0.6 - stability.effort) / 1000);
    return std::chrono::duration_cast<Duration>(*share_ * (param::time_share / 1000.0) *
                                                for_changes * for_trouble * for_rivals);
}

}  // namespace chuhe
