#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

#include "bitboard/move.h"
#include "eval/score.h"

namespace chuhe {

/// The best line found from each ply of the current path.
class PvTable {
public:
    void clear(int ply) { at(ply).size = 0; }

    /// The line at `ply` becomes `move` followed by the line at the next ply.
    void extend(int ply, Move move) {
        Moves& line = at(ply);
        const Moves& rest = at(ply + 1);
        line.moves[0] = move;
        std::copy_n(rest.moves.begin(), rest.size, line.moves.begin() + 1);
        line.size = rest.size + 1;
    }

    [[nodiscard]] std::vector<Move> line() const {
        return {lines_[0].moves.data(), lines_[0].moves.data() + lines_[0].size};
    }

private:
    struct Moves {
        std::size_t size = 0;
        std::array<Move, kMaxPly + 1> moves;
    };

    Moves& at(int ply) { return lines_[static_cast<std::size_t>(ply)]; }

    std::array<Moves, kMaxPly + 2> lines_;
};

}  // namespace chuhe
