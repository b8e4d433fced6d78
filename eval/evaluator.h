#pragma once

#include <vector>

#include "bitboard/position.h"
#include "eval/contribution.h"
#include "eval/network.h"
#include "eval/psqt.h"
#include "eval/score.h"

namespace chuhe {

/// Scores the positions along a line of play. Each search thread has its own.
///
/// Everywhere here, `network` is the network to use, or null for the hand-written evaluation.
class Evaluator {
public:
    /// `network` must outlive the use of the evaluator.
    void reset(const Position& position, const Network* network);

    void push(Change change) {
        if (network_ != nullptr) {
            network_sums_.push(change);
        } else {
            psqt_sums_.push(change);
        }
    }

    void pop() {
        if (network_ != nullptr) {
            network_sums_.pop();
        } else {
            psqt_sums_.pop();
        }
    }

    /// `position` is where the pushed moves lead. A pass needs no push.
    [[nodiscard]] Score evaluate(const Position& position);

private:
    const Network* network_ = nullptr;
    psqt::Stack psqt_sums_;
    Network::Stack network_sums_;
};

/// The same score from nothing, without vectors: the reference that the fast path must equal.
[[nodiscard]] Score evaluate_scalar(const Position& position, const Network* network);

/// What each piece is worth to its side: how much the score would fall without it. The general,
/// who cannot leave, is compared with himself on his starting point. The shares need not add up to
/// the score, as pieces work together.
[[nodiscard]] std::vector<Contribution> contributions(const Position& position,
                                                      const Network* network);

}  // namespace chuhe
