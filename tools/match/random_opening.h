#pragma once

#include <cstdint>
#include <span>
#include <utility>

#include "engine/game.h"
#include "support/random.h"

namespace chuhe::match {

/// `start` with `plies` random moves that keep its balance, as short searches see it. There are
/// fewer only where no such moves can be found. The game is not over unless `start` is.
[[nodiscard]] Game random_opening(const Game& start, int plies, std::uint64_t seed);

/// Unlike std::shuffle, it gives the same order with every standard library.
template <class T>
void shuffle(std::span<T> items, Random& random) {
    for (std::size_t left = items.size(); left > 1; --left) {
        std::swap(items[left - 1], items[random.below(left)]);
    }
}

}  // namespace chuhe::match
