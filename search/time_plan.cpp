#include "search/time_plan.h"

#include <algorithm>

#include "search/parameters.h"

namespace chuhe {
namespace {

/// The overhead leaves at least this part of the time that remains, as 1 in so many.
constexpr int kLeastUsable = 16;
/// One move may take so many shares, but no more than so many tenths of the clock: more of it if
/// this is the last move before time is added.
constexpr int kMostShares = 4;
constexpr int kMostTenths = 5;
constexpr int kMostTenthsAtLastMove = 8;

/// An ordinary best move has stood for so many iterations, and has taken this share of the nodes.
constexpr int kUsualIterations = 4;
constexpr double kUsualEffort = 0.6;
/// Beyond these, more iterations, and a larger rise or fall in points, say no more.
constexpr int kMostIterations = 7;
constexpr int kLargestRise = 10;
constexpr int kLargestFall = 50;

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
            std::max(tamed(clock.remaining) - overhead, tamed(clock.remaining) / kLeastUsable);
        // Each later move brings the increment and costs the overhead. If that is a net loss,
        // a quarter of what is usable is still shared out.
        const Duration later = (tamed(clock.increment) - overhead) * (moves - 1);
        share_ = std::max(usable + later, usable / 4) / moves;
        hard_limit_ = std::min(*share_ * kMostShares,
                               usable * (moves == 1 ? kMostTenthsAtLastMove : kMostTenths) / 10);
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
        1 + (param::time_for_changes *
             (kUsualIterations - std::min(stability.iterations, kMostIterations)) / 1000.0);
    const double for_trouble =
        1 + (param::time_for_trouble *
             std::clamp(stability.score_drop, -kLargestRise, kLargestFall) / 1000.0);
    const double for_rivals =
        1 + (param::time_for_rivals * (kUsualEffort - stability.effort) / 1000);
    return std::chrono::duration_cast<Duration>(*share_ * (param::time_share / 1000.0) *
                                                for_changes * for_trouble * for_rivals);
}

}  // namespace chuhe
