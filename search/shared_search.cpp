#include "search/shared_search.h"

#include <algorithm>

namespace chuhe {

SharedSearch::SharedSearch(const Root& from, const Limits& search_limits,
                           const SearchSettings& search_settings,
                           const SearchControl& search_control)
    : root{from},
      limits{search_limits},
      settings{search_settings},
      control{search_control},
      time{limits, settings.move_overhead} {
    for (const Move move : legal_moves(root.position)) {
        if (limits.allows(move)) {
            root_moves_.push_back(move);
        }
    }
}

std::uint64_t SharedSearch::check_in(std::uint64_t nodes) {
    // About a third of a millisecond.
    constexpr std::uint64_t kBatch = 1024;
    const std::uint64_t total = nodes_ += nodes;
    // The first batch is always searched, so that even an instant stop gets a sensible move.
    const bool time_is_up =
        total > 0 && (control.is_stopped() || control.poll() ||
                      (time.hard_limit() && control.has_used(*time.hard_limit())) ||
                      (time.share() && control.pondered() > *time.share()));
    if (finished_ || time_is_up || (limits.nodes && total >= *limits.nodes)) {
        finish();
        return 0;
    }
    return limits.nodes ? std::min(kBatch, *limits.nodes - total) : kBatch;
}

bool SharedSearch::is_settled_by(Score score, int depth) const {
    if (!score.is_mate()) {
        return false;
    }
    if (limits.mate) {
        return score.is_win() && score.moves_to_mate() <= limits.mate;
    }
    // Reductions can hide a shorter mate, so look well past the one that was found.
    return !limits.depth && !limits.infinite && settings.lines == 1 &&
           depth >= (2 * score.plies_to_mate()) + 8;
}

}  // namespace chuhe
