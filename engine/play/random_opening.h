#pragma once

#include <cstdint>

#include "engine/engine.h"
#include "support/random.h"

namespace chuhe {

/// How level an opening must stay. The defaults are a match's.
struct Balance {
    /// How far the score may stray, in points. A soldier is worth 70.
    int leeway = 50;
    /// For the search that checks the whole line.
    std::uint64_t nodes = 4000;
};

/// Keep one for many openings: an engine made and freed for each leaves the heap full of holes.
class OpeningMaker {
public:
    OpeningMaker();

    /// `start` with `plies` random moves that keep its balance, as short searches see it. There are
    /// fewer only where no such moves can be found. The game is not over unless `start` is. It
    /// depends on the arguments alone.
    [[nodiscard]] Game make(const Game& start, int plies, std::uint64_t seed, Balance balance = {});

private:
    Engine judge_;
};

}  // namespace chuhe
