// Quiescence search plays out the captures, so that no position is evaluated in the middle of an
// exchange.

#include <algorithm>

#include "eval/piece_values.h"
#include "search/node_steps.h"
#include "search/see.h"

namespace chuhe {

template <Worker::Node Type>
[[gnu::hot]] Score Worker::quiesce(int ply, Score alpha, Score beta) {
    constexpr bool kPv = Type == Node::Pv;
    if constexpr (kPv) {
        pv_.clear(ply);
        selective_depth_ = std::max(selective_depth_, ply);
    }
    if (may_be_settled()) [[unlikely]] {
        if (const std::optional<Score> score = settled_score(ply, alpha, beta)) {
            return *score;
        }
    }
    if (ply >= kMaxPly - 1 || !uses_.quiescence) {
        return has_legal_move(position()) ? evaluate(ply) : Score::mated_in(ply);
    }
    // The TT entry was asked for only just now. Nearly every node needs its attack map, so that is
    // built while the entry is on its way.
    static_cast<void>(attacks());
    const TableEntry entry = probe(ply);
    if (!kPv && is_answered_by(entry, ply, alpha, beta)) {
        return entry.score;
    }

    // Standing pat: unless in check, the mover can decline to capture.
    const bool in_check = path_->in_check();
    TableEntry result{.score = Score::mated_in(ply), .was_pv = entry.was_pv};
    Score& best = result.score;
    Score futility_base;
    if (!in_check) {
        result.evaluation = raw_evaluation(entry.evaluation);
        const Score evaluation = corrected(result.evaluation, ply);
        futility_base = evaluation + param::quiescence_margin;
        best = refined(evaluation, entry);
        if (best >= beta) {
            if (entry.evaluation == kNoEvaluation) {
                table_->store(position().key(), ply, result);
            }
            return uses_.selectivity ? halfway(beta, best) : best;
        }
        alpha = std::max(alpha, best);
    }

    const MoveList candidates = in_check ? legal_moves(position()) : legal_captures(position());
    // Stalemate loses. It is too rare to look for while the mover has a major piece.
    if (candidates.empty() && !in_check &&
        major_pieces(position(), position().side_to_move()).empty() &&
        !has_legal_move(position())) {
        return Score::mated_in(ply);
    }
    RankedMoves moves;
    moves.assign(candidates, [&](Move move) {
        table_->prefetch(position().key_after(move));
        // Each is above any history score.
        constexpr int kTtMoveFirst = 1 << 21;
        constexpr int kCapturesNext = 1 << 20;
        if (move == entry.move) {
            return kTtMoveFirst;
        }
        return position().at(move.to()) ? kCapturesNext + capture_rank(position(), history_, move)
                                        : history_.quiet(position(), move, continuations(ply));
    });

    const Change last = path_->last_change();
    int move_count = 0;
    while (const Move move = counter_.must_stop() ? Move{} : moves.take_best().move) {
        const Piece victim = position().at(move.to());
        // In check every move is tried, until one is found that does not lose.
        if (!best.is_loss() && (!victim || !see_at_least(position(), attacks(), move, 0))) {
            continue;
        }
        const bool checks = gives_check(position(), move);
        // Checks and recaptures are always tried. Of the other captures, only the first are.
        if (uses_.selectivity && !in_check && !checks && move.to() != last.move.to()) {
            if (move_count >= param::quiescence_moves) {
                continue;
            }
            // Futility pruning: neither the victim nor the whole exchange would reach alpha.
            if (const Score hope = futility_base + value_of(victim.type()); hope <= alpha) {
                best = std::max(best, as_evaluation(hope));
                continue;
            }
            if (futility_base <= alpha &&
                !see_at_least(position(), attacks(), move, alpha - futility_base + 1)) {
                best = std::max(best, as_evaluation(futility_base));
                continue;
            }
        }

        ++move_count;
        make(move, ply, checks);
        const Score score = -quiesce<Type>(ply + 1, -beta, -alpha);
        unmake();

        best = std::max(best, score);
        if (score > alpha) {
            result.move = move;
            if constexpr (kPv) {
                pv_.extend(ply, move);
            }
            if (score >= beta) {
                best = uses_.selectivity ? halfway(beta, best) : best;
                break;
            }
            alpha = score;
        }
    }
    if (!counter_.must_stop()) {
        result.bound = best >= beta ? Bound::Lower : Bound::Upper;
        table_->store(position().key(), ply, result);
    }
    return best;
}

template Score Worker::quiesce<Worker::Node::Pv>(int ply, Score alpha, Score beta);
template Score Worker::quiesce<Worker::Node::NonPv>(int ply, Score alpha, Score beta);

}  // namespace chuhe
