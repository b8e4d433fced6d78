// The small steps that the root, the node function and quiescence share. They are inline because
// they run at every node.
#pragma once

#include <algorithm>
#include <optional>

#include "search/parameters.h"
#include "search/worker.h"

namespace chuhe {

[[nodiscard]] inline Score as_evaluation(Score score) {
    return std::clamp(score, Score{-Score::kLargestEvaluation}, Score{Score::kLargestEvaluation});
}

/// The table's score, where it is known to be nearer the truth than `evaluation`.
[[nodiscard]] inline Score refined(Score evaluation, const TableEntry& entry) {
    const bool better = !entry.score.is_decisive() &&
                        (entry.is_at_least(evaluation) || entry.is_at_most(evaluation));
    return better ? entry.score : evaluation;
}

/// A score that passed beta with little proof is trusted only halfway.
[[nodiscard]] inline Score halfway(Score beta, Score score) {
    return score.is_decisive() || beta.is_decisive() ? score : beta + ((score - beta) / 2);
}

[[gnu::flatten]] inline void Worker::make(Move move, int ply, bool gives_check) {
    const Change change = path_->make(move, gives_check);
    evaluator_.push(change);
    frame(ply + 1).continuation = &history_.after(change.mover, move.to());
    frame(ply + 1).structure = frame(ply).structure.after(change);
    frame(ply + 1).double_extensions = frame(ply).double_extensions;
    correction_history_.prefetch(position().side_to_move(), frame(ply + 1).structure);
    counter_.count();
}

[[gnu::flatten]] inline void Worker::unmake() {
    path_->unmake();
    evaluator_.pop();
}

/// Whether the entry's bound lies outside the window. Near the move limit it does not count, for
/// the table's scores come from other clocks.
[[gnu::always_inline]] inline bool Worker::is_answered_by(const TableEntry& entry, int ply,
                                                          Score alpha, Score beta) const {
    constexpr int kUsualPlies = 10;
    const int plies_foreseen =
        std::max(kUsualPlies, entry.score.is_mate() ? entry.score.plies_to_mate() - ply : 0);
    return (entry.is_at_least(beta) || entry.is_at_most(alpha)) &&
           !path_->rules().clock_has_run_out(path_->history().clock() + plies_foreseen);
}

/// The rules may end the line, and so may a table's exact result. So does a table's mate that the
/// rules might cut off, if even that would be too slow to matter.
inline std::optional<Score> Worker::settled_score(int ply, Score alpha, Score beta) {
    if (const std::optional<Score> score = path_->score_by_rule(ply)) {
        return score;
    }
    const std::optional<EndgameOracle::Answer> known = oracle_.ask(*path_, ply);
    if (!known) {
        return std::nullopt;
    }
    shared_->count_tablebase_hit();
    const Score score = known->dtm.score(ply);
    const bool is_too_slow = known->dtm.is_win() ? score <= alpha : score >= beta;
    return known->is_exact || is_too_slow ? std::optional{score} : std::nullopt;
}

/// The evaluator's score, which depends on the position alone, so that the table can hold it.
inline Score Worker::raw_evaluation(Score stored) {
    return stored != kNoEvaluation ? stored : evaluator_.evaluate(position());
}

/// In points, by how much searches of like positions have found the evaluation too low.
inline int Worker::correction(int ply) {
    return correction_history_.total(position().side_to_move(), frame(ply).structure) *
           param::correction_weight / 1024;
}

/// The static evaluation: the raw one, with all that depends on the game and on the search.
[[gnu::flatten]] inline Score Worker::corrected(Score raw, int ply) {
    if (oracle_.may_know(*path_)) [[unlikely]] {
        if (const std::optional<EndgameOracle::Answer> known = oracle_.ask(*path_, ply)) {
            return known->estimate;
        }
    }
    const Score seen = raw + skill_.error(position().key());
    // A draw by material is no guess, and needs no correction.
    if (!uses_.selectivity || raw == Score::draw()) {
        return as_evaluation(seen);
    }
    // A lead fades to nothing at the move limit. Or the quiet moves that reach the draw would look
    // hopeless, and be pruned.
    const int limit = path_->rules().move_limit;
    const int left = limit == 0 ? param::fading_plies : limit - path_->history().clock();
    return as_evaluation(Score{(seen + correction(ply)).points() *
                               std::clamp(left, 0, param::fading_plies) / param::fading_plies});
}

}  // namespace chuhe
