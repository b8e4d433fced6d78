// The one search that every board runs. It uses a board as an engine does: moves are listed and
// ordered, a cut-off leaves most of them unplayed, and a search of captures follows the last ply.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "bitboard/perft.h"
#include "eval/piece_values.h"
#include "tools/boards/board.h"
#include "tools/boards/counts.h"

namespace chuhe::boards {

/// Material, and a little for the centre and for going forward. It is one look-up, so that the
/// time goes to the board.
inline constexpr auto kWorth = [] {
    constexpr std::array<int, kPieceTypeIndices> kPerFile{0, 4, 2, 2, 4, 2, 3, 3};
    constexpr std::array<int, kPieceTypeIndices> kPerRank{0, -8, 0, 0, 5, 2, 0, 8};
    std::array<BySquare<std::int16_t>, Piece::kIndices> worth{};
    for (const Colour colour : kColours) {
        for (const PieceType type : kPieceTypes) {
            const std::size_t index = index_of(type);
            for (const Square square : kSquares) {
                const int from_edge = std::min(square.file(), kFiles - 1 - square.file());
                worth[Piece{colour, type}.index()][square] =
                    static_cast<std::int16_t>(value_of(type) + (kPerFile[index] * from_edge) +
                                              (kPerRank[index] * square.rank_for(colour)));
            }
        }
    }
    return worth;
}();

[[nodiscard]] constexpr int worth_of(Piece piece, Square square) {
    return kWorth[piece.index()][square];
}

/// What a move adds to its own side's score.
[[nodiscard]] constexpr int gain_of(Change change) {
    return worth_of(change.mover, change.move.to()) - worth_of(change.mover, change.move.from()) +
           worth_of(change.captured, change.move.to());
}

[[nodiscard]] inline Score balance_of(const Position& position) {
    Score balance;
    for (const Square square : kSquares) {
        const Piece piece = position.at(square);
        const int sign = piece.colour() == position.side_to_move() ? 1 : -1;
        balance = balance + (sign * worth_of(piece, square));
    }
    return balance;
}

template <Board B>
class AlphaBeta {
public:
    /// `depth` is at most kMaxPerftDepth.
    [[nodiscard]] static SearchResult run(const Position& position, int depth) {
        AlphaBeta tree{position};
        const Node root{.alpha = -Score::infinite(),
                        .beta = Score::infinite(),
                        .balance = balance_of(position),
                        .depth = depth,
                        .ply = 0};
        const Score score = position.side_to_move() == Colour::Red
                                ? tree.search<Colour::Red>(root)
                                : tree.search<Colour::Black>(root);
        return {.nodes = tree.nodes_, .score = score};
    }

private:
    struct Node {
        Score alpha;
        Score beta;
        /// The static score, kept up move by move.
        Score balance;
        int depth = 0;
        int ply = 0;
    };

    explicit AlphaBeta(const Position& position) : board_{position} {}

    template <Colour Us>
    Score search(Node node) {
        if (node.depth > 0) {
            const auto moves = board_.template moves<Us>();
            return moves.empty() ? Score::mated_in(node.ply) : try_moves<Us>(node, moves);
        }
        node.alpha = std::max(node.alpha, node.balance);
        return node.alpha >= node.beta ? node.alpha
                                       : try_moves<Us>(node, board_.template captures<Us>());
    }

    template <Colour Us, class Moves>
    Score try_moves(Node node, const Moves& moves) {
        // Boards list moves in different orders. Ties are broken by the move itself, so that all
        // of them search the same tree. The low byte finds the move again.
        std::array<std::int64_t, MoveList::kCapacity> order;
        for (std::size_t index = 0; index < moves.size(); ++index) {
            const Change change = board_.describe(moves[index]);
            order[index] = (std::int64_t{promise_of(change, node.ply)} << 24) |
                           (change.move.code() << 8) | static_cast<std::int64_t>(index);
        }

        for (std::size_t left = moves.size(); left > 0; --left) {
            std::int64_t* const best = std::max_element(order.data(), order.data() + left);
            const auto move = moves[static_cast<std::size_t>(*best & 0xFF)];
            *best = order[left - 1];

            const Change change = board_.describe(move);
            const auto undo = board_.template make<Us>(move);
            settle(board_);
            ++nodes_;
            const Score score = -search<opposite(Us)>({.alpha = -node.beta,
                                                       .beta = -node.alpha,
                                                       .balance = -(node.balance + gain_of(change)),
                                                       .depth = node.depth - 1,
                                                       .ply = node.ply + 1});
            board_.template unmake<Us>(undo);

            node.alpha = std::max(node.alpha, score);
            if (node.alpha >= node.beta) {
                if (!change.captured) {
                    killers_[static_cast<std::size_t>(node.ply)] = change.move;
                }
                break;
            }
        }
        return node.alpha;
    }

    /// The most valuable victim by the least valuable attacker; then the killer; then by gain.
    [[nodiscard]] int promise_of(Change change, int ply) const {
        if (change.captured) {
            return 2000 + (16 * worth_of(change.captured, change.move.to())) -
                   worth_of(change.mover, change.move.from());
        }
        return change.move == killers_[static_cast<std::size_t>(ply)] ? 1000 : gain_of(change);
    }

    B board_;
    std::uint64_t nodes_ = 0;
    std::array<Move, kMaxPerftDepth> killers_{};
};

}  // namespace chuhe::boards
