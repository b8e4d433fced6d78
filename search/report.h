#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "bitboard/move.h"
#include "eval/score.h"

namespace chuhe {

enum class Algorithm : std::uint8_t { Minimax, AlphaBeta, Full };

/// A line of legal moves and its score for the side to move at its start.
struct Variation {
    Score score;
    std::vector<Move> moves;
    /// The search was stopped after the move had proved better than the last best, and before it
    /// was known by how much.
    bool is_lower_bound = false;
};

/// What a search has found so far, or in the end.
struct Report {
    int depth = 0;
    int selective_depth = 0;
    /// Moves made, in the main search or in quiescence.
    std::uint64_t nodes = 0;
    std::chrono::microseconds elapsed{0};
    /// How much of the transposition table this search has filled, in thousandths.
    int table_fill = 0;
    /// Positions that were found in the tablebases.
    std::uint64_t tablebase_hits = 0;
    /// Best first. Empty only if no move is legal, or all are ruled out by the limits.
    std::vector<Variation> lines;
    /// In the last report only: what a person should be told, such as that a file is damaged.
    std::vector<std::string> remarks{};

    /// `Move{}` if there is none.
    [[nodiscard]] Move best_move() const { return lines.empty() ? Move{} : lines[0].moves[0]; }
    /// The expected reply, or `Move{}`.
    [[nodiscard]] Move ponder_move() const {
        return lines.empty() || lines[0].moves.size() < 2 ? Move{} : lines[0].moves[1];
    }
    [[nodiscard]] Score score() const {
        return lines.empty() ? Score::mated_in(0) : lines[0].score;
    }
    [[nodiscard]] std::uint64_t nodes_per_second() const {
        const double seconds = static_cast<double>(elapsed.count() + 1) / 1e6;
        return static_cast<std::uint64_t>(static_cast<double>(nodes) / seconds);
    }
};

/// Called on the searching thread. It must not call back into the search. If it throws, the search
/// ends, and the exception reaches whoever began it on that thread.
using ReportCallback = std::function<void(const Report&)>;

}  // namespace chuhe
