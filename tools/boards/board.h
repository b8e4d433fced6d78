// The one interface behind which every board runs.
#pragma once

#include <concepts>
#include <cstddef>

#include "bitboard/position.h"

namespace chuhe::boards {

/// The side to move is a template argument, so that no board pays for a branch on it. Each board
/// has its own types for a move and for what takes one back.
template <class B>
concept Board = std::constructible_from<B, const Position&> &&
                requires(B board, typename B::Move move, typename B::Undo undo) {
                    // Lists of legal moves, their number found without a list, and check.
                    board.template moves<Colour::Red>();
                    board.template captures<Colour::Red>();
                    { board.template count<Colour::Red>() } -> std::same_as<int>;
                    { board.template in_check<Colour::Red>() } -> std::same_as<bool>;

                    { board.template make<Colour::Red>(move) } -> std::same_as<typename B::Undo>;
                    board.template unmake<Colour::Red>(undo);
                    // The same number as Position::key().
                    { board.key() } -> std::same_as<Key>;

                    // A move that is yet to be made, in terms that all boards share.
                    { board.describe(move) } -> std::same_as<Change>;
                    // The memory of the tables that finding moves reads.
                    { B::table_bytes() } -> std::same_as<std::size_t>;
                };

/// Makes the compiler finish every write to `board` and forget what it holds. Without this it may
/// cancel a make against the unmake that follows, for some boards and not for others.
template <Board B>
[[gnu::always_inline]] inline void settle(B& board) {
    asm volatile("" : : "r"(&board) : "memory");
}

}  // namespace chuhe::boards
