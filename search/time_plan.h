#pragma once

#include <chrono>
#include <optional>

#include "search/limits.h"

namespace chuhe {

/// How settled the best move looked at the end of an iteration.
struct Stability {
    /// Iterations in a row with the same best move.
    int iterations = 0;
    /// Points by which the score has fallen lately.
    int score_drop = 0;
    /// The best move's share of the nodes: near 1 when the others were easily refuted.
    double effort = 0;
};

/// How long to think about one move.
class TimePlan {
public:
    using Duration = std::chrono::microseconds;

    /// `overhead` is what each move loses between the engine and the clock.
    TimePlan(const Limits& limits, Milliseconds overhead);

    /// When the search must end, even in the middle of an iteration.
    [[nodiscard]] std::optional<Duration> hard_limit() const { return hard_limit_; }
    /// When no new iteration is worth starting. Only a game clock gives one.
    [[nodiscard]] std::optional<Duration> soft_limit(Stability stability) const;

    /// What an ordinary move gets of a game clock.
    [[nodiscard]] std::optional<Duration> share() const { return share_; }

private:
    std::optional<Duration> hard_limit_;
    std::optional<Duration> share_;
};

}  // namespace chuhe
