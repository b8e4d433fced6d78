// A count that does not fit in 64 bits is an error, and never wraps round.
#pragma once

#include "bitboard/position.h"
#include "support/refuse.h"
#include "tools/boards/counts.h"

namespace chuhe::deep_perft {

using boards::LeafStats;

/// Throws InputError if the sum overflows.
inline void add_to(LeafStats& sum, const LeafStats& part) {
    // No other field exceeds the nodes.
    if (sum.nodes + part.nodes < part.nodes) {
        refuse("the count overflows 64 bits; choose a smaller depth");
    }
    for (const boards::LeafStatField field : boards::kLeafStatFields) {
        sum.*field.member += part.*field.member;
    }
}

/// Knuth's estimate of perft: the mean, over seeded random lines, of the product of the numbers of
/// moves along each.
[[nodiscard]] double estimate_nodes(const Position& position, int depth);

/// Throws InputError at once for a count that is far too large, which might take years to overflow.
void refuse_hopeless_count(const Position& position, int depth);

}  // namespace chuhe::deep_perft
