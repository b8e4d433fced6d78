#pragma once

#include <array>
#include <bitset>
#include <cassert>
#include <cstddef>
#include <span>
#include <vector>

#include "bitboard/position.h"
#include "eval/contribution.h"
#include "eval/network.h"
#include "eval/psqt.h"
#include "eval/score.h"

namespace chuhe {

/// Scores the positions along a line of play. Each search thread has its own.
///
/// The accumulator is updated lazily, since many nodes are left without an evaluation: push() only
/// notes the move. An evaluation starts from the last position in the line that had one.
///
/// Everywhere here, `network` is the network to use, or null for the hand-written evaluation.
class Evaluator {
public:
    /// `network` must outlive the use of the evaluator.
    void reset(const Position& position, const Network* network);

    void push(Change change) {
        assert(ply_ < changes_.size());
        changes_[ply_++] = change;
        attacks_.push(change.move);
    }

    void pop() {
        // If the position that is left has an accumulator, that goes too.
        last_ -= stages_[last_].ply == ply_ ? 1U : 0U;
        --ply_;
        attacks_.pop();
    }

    /// The attack maps of the line, which the search shares.
    [[nodiscard]] AttackMapStack& attacks() { return attacks_; }

    /// `position` is where the pushed moves lead. A pass needs no push.
    [[nodiscard]] Score evaluate(const Position& position);
    /// Brings the accumulator up to `position`, so that each of its children has less to do.
    void catch_up(const Position& position) {
        if (stages_[last_].ply != ply_) {
            add_stage(position);
        }
    }

private:
    /// A position of the line that has an accumulator.
    struct Stage {
        std::size_t ply = 0;
        psqt::Sums psqt;
        Inputs inputs;
    };

    void add_stage(const Position& position);
    void refresh(const Inputs& inputs, std::span<Network::Sums> sums);
    void read_inputs(const Position& position, Inputs& inputs);
    [[nodiscard]] std::span<Network::Sums> sums_of(std::size_t stage) {
        return {&network_sums_[stage * blocks_], blocks_};
    }

    const Network* network_ = nullptr;
    std::size_t blocks_ = 0;
    std::size_t ply_ = 0;
    std::array<Change, kMaxPly> changes_{};
    AttackMapStack attacks_;
    /// The stages up to and including `last_` are in use. Both vectors grow with the longest line.
    std::size_t last_ = 0;
    std::vector<Stage> stages_;
    std::vector<Network::Sums> network_sums_;

    /// The refresh cache, or Finny table: for each placing of the generals, the last position that
    /// was refreshed with it. A general's move changes every piece's row, but since the search last
    /// came by, few pieces have moved.
    std::bitset<Generals::kCount> is_cached_;
    std::vector<Inputs> cached_inputs_{Generals::kCount};
    std::vector<Network::Sums> cached_sums_;
};

/// The same score from nothing. For one position, that costs far less than making an Evaluator.
[[nodiscard]] Score evaluate_once(const Position& position, const Network* network);
/// The same score without vectors: the reference that the fast paths must equal.
[[nodiscard]] Score evaluate_scalar(const Position& position, const Network* network);

/// What each piece is worth to its side: how much the score would fall without it. The general,
/// who cannot leave, is compared with himself on his starting point. The shares need not add up to
/// the score, as pieces work together.
[[nodiscard]] std::vector<Contribution> contributions(const Position& position,
                                                      const Network* network);

}  // namespace chuhe
