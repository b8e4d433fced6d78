#pragma once

#include <cstdint>
#include <utility>

#include "search/report.h"

namespace chuhe {

/// A move of the root, and all that the search knows of it.
///
/// A selective search may see in one iteration what it prunes in the next. So whatever has been
/// proved of a move is kept here, and bounds every later result: a mate is never taken back.
class RootMove {
public:
    RootMove(Move move, Score guess) : line_{guess, {move}} {}

    [[nodiscard]] Move move() const { return line_.moves[0]; }
    /// From the last search in which the move beat those before it.
    [[nodiscard]] const Variation& line() const { return line_; }

    /// `proof` is a mate by this move, with its whole line.
    void prove_at_least(const Variation& proof) {
        if (proof.score > floor_.score) {
            line_ = floor_ = proof;
        }
    }
    /// `proof` begins with this move and a reply that holds it to that score.
    void prove_at_most(const Variation& proof) {
        if (proof.score < ceiling_.score) {
            ceiling_ = proof;
        }
    }

    /// Takes what a search within the window has found, and returns the move's score.
    Score settle(Variation found, Score alpha, Score beta) {
        if (found.score.is_mate() && found.score < beta) {
            if (found.score.is_loss()) {
                prove_at_most(found);
            } else if (found.score > alpha) {
                prove_at_least(found);
            }
        }
        if (found.score < floor_.score || (found.score == floor_.score && found.score >= beta)) {
            found = floor_;
        }
        if (found.score > ceiling_.score) {
            found = ceiling_;
        }
        const Score score = found.score;
        if (score > alpha) {
            line_ = std::move(found);
            if (score >= beta && score != floor_.score) {
                line_.score = beta;
                line_.is_lower_bound = true;
            }
        }
        return score;
    }

    /// What the moves are sorted by: the score in this iteration, if it beat the others.
    Score rank = -Score::infinite();
    std::uint64_t nodes = 0;

private:
    Variation line_;
    /// The proved bounds on its score, each with the line that proves it.
    Variation floor_{-Score::infinite(), {}};
    Variation ceiling_{Score::infinite(), {}};
};

}  // namespace chuhe
