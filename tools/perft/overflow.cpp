#include "tools/perft/overflow.h"

#include "bitboard/movegen.h"
#include "support/random.h"

namespace chuhe::deep_perft {

double estimate_nodes(const Position& position, int depth) {
    constexpr int kLines = 10'000;
    Random random{1};
    double sum = 0;
    for (int line = 0; line < kLines; ++line) {
        Position next = position;
        double product = 1;
        for (int ply = 0; ply < depth && product > 0; ++ply) {
            const MoveList moves = legal_moves(next);
            product *= static_cast<double>(moves.size());
            if (!moves.empty()) {
                next.make(moves[random.below(moves.size())]);
            }
        }
        sum += product;
    }
    return sum / kLines;
}

void refuse_hopeless_count(const Position& position, int depth) {
    // Even a full move list at every ply stays below 2^64 for nine plies.
    if (depth <= 9) {
        return;
    }
    // The margin is far wider than the estimate's error, so no count that fits is refused.
    constexpr double kMargin = 16;
    if (const double nodes = estimate_nodes(position, depth); nodes > kMargin * 0x1p64) {
        refuse("the count at depth {} would overflow 64 bits: random lines put it near {:.0e}",
               depth, nodes);
    }
}

}  // namespace chuhe::deep_perft
