// Finding the smallest count that crashes or hangs another program.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "tools/perft/peer.h"

namespace chuhe::deep_perft {

struct Breakdown {
    /// The program fails on a count from the end of this game, and on none from a move later.
    Game game;
    int depth = 0;
    /// Goes on from the program's name: "ended with signal 11".
    std::string cause;
    /// The same position with every piece taken off that the fault can do without, if there is any.
    std::optional<Position> stripped{};
};

/// Our own perft. It may throw clients::Interrupted.
using RightCount = std::function<std::uint64_t(const Position&, int depth)>;

/// `fault` is what became of the count from `game` to `depth`. After a stop request the result is
/// the smallest found so far.
[[nodiscard]] Breakdown trace_breakdown(Peer& peer, const Game& game, int depth,
                                        const clients::EngineFault& fault,
                                        const RightCount& right_count);

}  // namespace chuhe::deep_perft
