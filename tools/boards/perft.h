// The one perft that every board runs, with three ways of treating the last ply.
#pragma once

#include <cstdint>

#include "tools/boards/board.h"
#include "tools/boards/counts.h"

namespace chuhe::boards {

/// Bulk counting: the last moves are counted, and neither listed nor made.
struct CountLeaves {
    std::uint64_t result = 0;

    template <Colour Us, Board B>
    void last_ply(B& board) {
        result += static_cast<std::uint64_t>(board.template count<Us>());
    }
    template <Colour Us, Board B>
    void leaf(B& /*board*/) {
        ++result;
    }
};

/// The last moves are made and taken back like any other.
struct PlayLeaves {
    LeafSum result;

    template <Colour Us, Board B>
    void last_ply(B& board) {
        LeafSum sum;  // A local stays in registers across settle().
        for (const auto move : board.template moves<Us>()) {
            const auto undo = board.template make<Us>(move);
            settle(board);
            sum += {.nodes = 1, .keys = board.key()};
            board.template unmake<Us>(undo);
        }
        result += sum;
    }
    template <Colour Us, Board B>
    void leaf(B& board) {
        result += {.nodes = 1, .keys = board.key()};
    }
};

/// Each leaf is examined for what the last move did.
struct InspectLeaves {
    LeafStats result;

    template <Colour Us, Board B>
    void last_ply(B& board) {
        for (const auto move : board.template moves<Us>()) {
            result.captures += board.describe(move).captured ? 1U : 0U;
            const auto undo = board.template make<Us>(move);
            leaf<opposite(Us)>(board);
            board.template unmake<Us>(undo);
        }
    }
    template <Colour Us, Board B>
    void leaf(B& board) {
        const bool check = board.template in_check<Us>();
        ++result.nodes;
        result.checks += check ? 1 : 0;
        if (board.template count<Us>() == 0) {
            ++(check ? result.mates : result.stalemates);
        }
    }
};

template <Colour Us, Board B, class Leaves>
void walk_tree(B& board, int depth, Leaves& leaves) {
    if (depth == 1) {
        leaves.template last_ply<Us>(board);
        return;
    }
    for (const auto move : board.template moves<Us>()) {
        const auto undo = board.template make<Us>(move);
        if (depth == 2) {
            leaves.template last_ply<opposite(Us)>(board);
        } else {
            walk_tree<opposite(Us)>(board, depth - 1, leaves);
        }
        board.template unmake<Us>(undo);
    }
}

template <Board B, class Leaves>
[[nodiscard]] auto perft_on(const Position& position, int depth) {
    B board{position};
    Leaves leaves;
    const auto run = [&]<Colour Us> {
        if (depth == 0) {
            leaves.template leaf<Us>(board);
        } else {
            walk_tree<Us>(board, depth, leaves);
        }
    };
    if (position.side_to_move() == Colour::Red) {
        run.template operator()<Colour::Red>();
    } else {
        run.template operator()<Colour::Black>();
    }
    return leaves.result;
}

}  // namespace chuhe::boards
