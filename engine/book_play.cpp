#include "engine/book_play.h"

#include <algorithm>

#include "engine/losing_moves.h"
#include "support/error.h"

namespace chuhe {

constexpr const char* kNoBooks = "this engine was handed no books";

void BookPlay::open(std::string_view paths) {
    if (opener_) {
        books_ = opener_(paths);
    } else if (!paths.empty()) {
        throw InputError{kNoBooks};
    }
}

void BookPlay::set_enabled(bool enabled) {
    if (enabled && books_.empty()) {
        if (!opener_) {
            throw InputError{kNoBooks};
        }
        open("");
    }
    enabled_ = enabled;
}

bool BookPlay::steer(const Game& game, Limits& limits, std::uint64_t seed) const {
    if (!enabled_ || limits.infinite || limits.mate) {
        return false;
    }
    // A book knows positions, and not how often the game has been through them.
    const std::vector<LosingMove> losing = moves_losing_by_repetition(game);
    for (const SharedBook& book : books_) {
        std::vector<BookMove> moves = book->look_up(game.position()).moves;
        std::erase_if(moves, [&](const BookMove& listed) {
            return !limits.allows(listed.move) ||
                   std::ranges::find(losing, listed.move, &LosingMove::move) != losing.end();
        });
        if (const auto move = choose_book_move(moves, seed ^ game.position().key())) {
            // Match runners want a score for every move, and GUIs a reply to ponder on.
            constexpr int kBookDepth = 4;
            limits.only_moves = {*move};
            limits.depth = std::min(limits.depth.value_or(kBookDepth), kBookDepth);
            return true;
        }
    }
    return false;
}

}  // namespace chuhe
