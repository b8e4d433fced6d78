#include "bitboard/history.h"

namespace chuhe {

History::History(const Position& start, int clock) {
    Ply& first = append(start.key());
    first.gave_check = chuhe::in_check(start);
    first.clock = clock;
}

Occurrences History::scan() const {
    const Ply& now = plies_.back();
    Occurrences found;
    for (std::size_t back = 4; back <= now.reversible; back += 2) {
        if (plies_[size() - back].key != now.key) {
            continue;
        }
        if (found.latest != 0) {
            found.before_that = back;
            break;
        }
        found.latest = back;
    }
    return found;
}

}  // namespace chuhe
