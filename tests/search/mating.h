#pragma once

#include <gtest/gtest.h>

#include <span>

#include "engine/engine.h"

namespace chuhe::test {

/// Whether `line` is legal, and leaves the opponent without a move after exactly `moves` moves.
inline testing::AssertionResult mates_in(int moves, Position position, std::span<const Move> line) {
    for (const Move move : line) {
        if (!is_legal(position, move)) {
            return testing::AssertionFailure() << move.text() << " is illegal";
        }
        position.make(move);
    }
    if (std::ssize(line) != (2 * moves) - 1 || !legal_moves(position).empty()) {
        return testing::AssertionFailure() << line.size() << " plies end in " << to_fen(position);
    }
    return testing::AssertionSuccess();
}

/// The shortest mate of at most `moves` moves, by a plain search of every line.
inline std::optional<int> shortest_mate(const Game& game, int moves) {
    Engine plain;
    plain.set_option("Algorithm", "alphabeta");
    plain.set_option("Eval", "psqt");
    const Score score = plain.search(game, {.depth = (2 * moves) - 1}).score();
    return score.is_win() ? score.moves_to_mate() : std::nullopt;
}

}  // namespace chuhe::test
