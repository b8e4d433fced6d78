// The node function of the `full` search, and what its results teach the move histories.

#include <algorithm>
#include <cstdlib>

#include "eval/piece_values.h"
#include "search/node_steps.h"
#include "search/see.h"

namespace chuhe {
namespace {

/// 32 times the natural logarithm. It is summed from ln n - ln(n - 1) = 2 / (2n - 1), nearly, in
/// integers, so that every machine agrees.
constexpr auto kLogarithms = [] {
    std::array<int, kMaxPly + 1> logarithms{};
    int sum = 0;
    for (std::size_t n = 2; n < logarithms.size(); ++n) {
        sum += (2 << 20) / static_cast<int>((2 * n) - 1);
        logarithms[n] = sum >> 15;
    }
    return logarithms;
}();

/// What a move's history gains by a cutoff, and what those tried before it lose. A deeper search is
/// better evidence.
int history_bonus(int depth) {
    return std::min(param::history_bonus_slope * ((2 * depth) - 1) / 2, param::history_bonus_limit);
}

int history_malus(int depth) {
    return std::min(param::history_malus_slope * ((2 * depth) - 1) / 2, param::history_malus_limit);
}

}  // namespace

/// LMR's usual formula: a constant, plus ln(depth) * ln(move number).
int Worker::base_reduction(int depth, int move_count) {
    return param::reduction_base +
           (kLogarithms[static_cast<std::size_t>(depth)] *
            kLogarithms[static_cast<std::size_t>(move_count)] * param::reduction_slope / 1024);
}

void Worker::reward_move(Move move, int ply, int bonus) {
    if (!uses_.history) {
        return;
    }
    if (position().at(move.to())) {
        history_.reward_capture(position(), move, bonus);
    } else {
        const Change change{.move = move, .mover = position().at(move.from()), .captured = {}};
        history_.reward_butterfly(change, bonus);
        MoveHistory::reward_continuations(change, continuations(ply), bonus);
    }
}

/// These two are for the move that led to `ply`, if it was a quiet one.
void Worker::reward_continuations(int ply, int bonus) {
    if (const Change last = path_->last_change(); uses_.history && last.move && !last.captured) {
        MoveHistory::reward_continuations(last, continuations(ply - 1), bonus);
    }
}

void Worker::reward_last_move(int ply, int bonus) {
    if (const Change last = path_->last_change(); uses_.history && last.move && !last.captured) {
        history_.reward_butterfly(last, bonus / 2);
    }
    reward_continuations(ply, bonus);
}

/// `best` has beaten alpha, and the moves in `tried` had failed to.
void Worker::reward_best(Move best, const MoveList& tried, int depth, int ply) {
    const bool quiet = !position().at(best.to());
    if (quiet && uses_.killers) {
        frame(ply).killer = best;
    }
    reward_move(best, ply, history_bonus(depth));
    for (const Move move : tried) {
        if (quiet || position().at(move.to())) {
            reward_move(move, ply, -history_malus(depth));
        }
    }
}

/// Principal variation search (PVS). A PV node has an open window and needs an exact score. Any
/// other has a null window, and only asks whether the score reaches beta, as a cut node should.
template <Worker::Node Type>
[[gnu::hot]] Score Worker::search(int depth, int ply, Score alpha, Score beta, bool cut_node) {
    constexpr bool kPv = Type == Node::Pv;
    if (depth <= 0) {
        return quiesce<Type>(ply, alpha, beta);
    }
    Frame& here = frame(ply);
    const Frame& parent = frame(ply - 1);
    const bool in_check = path_->in_check();
    const Move excluded = here.excluded;
    const Change last = path_->last_change();
    const bool selective = uses_.selectivity;

    // 1. The rules or a tablebase may end the line.
    if constexpr (kPv) {
        pv_.clear(ply);
        selective_depth_ = std::max(selective_depth_, ply);
    }
    if (may_be_settled()) [[unlikely]] {
        if (const std::optional<Score> score = settled_score(ply, alpha, beta)) {
            return *score;
        }
    }
    if (ply >= kMaxPly - 1 || counter_.must_stop()) {
        return evaluate(ply);
    }

    // 2. Mate distance pruning: nothing here can beat a mate already known nearer the root.
    if (Score::mated_in(ply) >= beta || Score::mate_in(ply + 1) <= alpha) {
        return Score::mated_in(ply) >= beta ? Score::mated_in(ply) : Score::mate_in(ply + 1);
    }

    // 3. TT cutoff: a search at least as deep has the answer. Its move still earns its history.
    TableEntry entry = excluded ? TableEntry{} : probe(ply);
    if (!kPv && entry.depth >= depth && is_answered_by(entry, ply, alpha, beta)) {
        if (entry.score >= beta && is_legal(position(), entry.move) &&
            !position().at(entry.move.to())) {
            reward_move(entry.move, ply, history_bonus(depth));
        }
        return entry.score;
    }
    TableEntry result{.score = -Score::infinite(), .was_pv = kPv || entry.was_pv};

    // 4. The static evaluation, and whether it has risen since our last move.
    if (in_check) {
        here.evaluation = kNoEvaluation;
    } else if (!excluded) {
        result.evaluation = raw_evaluation(entry.evaluation);
        here.evaluation = corrected(result.evaluation, ply);
        if (entry.evaluation == kNoEvaluation) {
            table_->store(position().key(), ply, result);
        }
    }
    const Score evaluation = here.evaluation;
    const bool improving = evaluation > frame(ply - 2).evaluation;
    frame(ply + 1).killer = Move{};
    frame(ply + 2).cutoffs = 0;
    here.move_count = 0;

    // 5. Hindsight: LMR reduced the opponent's last move before its evaluation was known. If it was
    // reduced hard but helped them, search a ply deeper. If it cost them much, search a ply less.
    if (selective && !excluded && !in_check && parent.evaluation != kNoEvaluation) {
        const Score ours_before = -parent.evaluation;
        const int our_gain = evaluation - ours_before;
        depth += parent.reduction >= param::hindsight_reduction && our_gain < 0 ? 1 : 0;
        depth -= parent.reduction > 0 && depth > 1 && our_gain > param::hindsight_margin ? 1 : 0;
    }
    depth = std::min(depth, kMaxSearchDepth);

    if (!kPv && !in_check && !excluded && selective && !beta.is_decisive()) {
        const Score estimate = refined(evaluation, entry);

        // 6. Reverse futility pruning (RFP): too far above beta for the few plies left to undo.
        const int margin = (param::reverse_futility_margin * depth) -
                           (improving ? param::reverse_futility_relief : 0) -
                           (cut_node ? param::reverse_futility_cut : 0);
        if (depth <= param::reverse_futility_depth && !result.was_pv &&
            estimate - std::max(margin, 0) >= beta) {
            return halfway(beta, estimate);
        }

        // 7. Null move pruning (NMP): if passing still reaches beta, some move will. Without a
        // major piece, zugzwang is too common.
        if (depth >= param::null_move_depth && estimate >= beta && ply >= null_moves_from_ &&
            evaluation + (param::null_move_relief * depth) >= beta + param::null_move_margin &&
            last.move && major_pieces(position(), position().side_to_move()).any()) {
            const int lead_plies = std::min((estimate - beta) / param::null_move_points_per_ply,
                                            param::null_move_lead_plies);
            const int reduced = depth - param::null_move_reduction -
                                (depth / param::null_move_depth_per_ply) - lead_plies;
            path_->pass();
            table_->prefetch(position().key());
            frame(ply + 1).continuation = &history_.after_nothing();
            frame(ply + 1).structure = here.structure;
            frame(ply + 1).double_extensions = here.double_extensions;
            Score score = -search<Node::NonPv>(reduced, ply + 1, -beta, -alpha, false);
            path_->unpass();
            // Deep down, a verification search guards against zugzwang: it has no null moves for
            // three quarters of its depth.
            if (score >= beta && depth >= param::null_move_verified_depth &&
                null_moves_from_ == 0) {
                null_moves_from_ = ply + 1 + (3 * std::max(reduced, 0) / 4);
                score = search<Node::NonPv>(reduced, ply, alpha, beta, false);
                null_moves_from_ = 0;
            }
            if (score >= beta) {
                return score.is_win() ? beta : score;
            }
        }

        // 8. ProbCut: a capture that beats beta by a margin at a low depth will do at full depth.
        const Score probcut_beta = beta + param::probcut_margin;
        const int probcut_depth = depth - param::probcut_reduction;
        const bool known_short =
            entry.bound != Bound::None && entry.depth > probcut_depth && entry.score < probcut_beta;
        if (depth >= param::probcut_depth && !probcut_beta.is_decisive() && !known_short) {
            MovePicker picker = picker_at(ply);
            picker.keep_to_good_captures();
            while (const Move move = counter_.must_stop() ? Move{} : picker.next()) {
                if (!see_at_least(position(), attacks(), move, probcut_beta - evaluation)) {
                    continue;
                }
                make(move, ply, gives_check(position(), move));
                Score score = -quiesce<Node::NonPv>(ply + 1, -probcut_beta, -probcut_beta + 1);
                if (score >= probcut_beta && probcut_depth > 0) {
                    score = -search<Node::NonPv>(probcut_depth, ply + 1, -probcut_beta,
                                                 -probcut_beta + 1, !cut_node);
                }
                unmake();
                if (score >= probcut_beta && !counter_.must_stop()) {
                    table_->store(position().key(), ply,
                                  {move, score, probcut_depth + 1, Bound::Lower, result.was_pv,
                                   result.evaluation});
                    return score.is_decisive() ? score : score - param::probcut_margin;
                }
            }
        }
    }

    // 9. Without a TT move, ordering is poor. Internal iterative deepening (IID) finds one with a
    // shallower search. A selective search takes a ply off the node instead, and leaves the finding
    // to this iteration: internal iterative reduction (IIR).
    if ((kPv || cut_node) && !entry.move && !excluded) {
        if (selective) {
            depth -= depth >= param::no_table_move_depth ? 1 : 0;
        } else if (uses_.internal_deepening && depth >= 2) {
            search<Type>(depth / 2, ply, alpha, beta, cut_node);
            pv_.clear(ply);
            entry = probe(ply);
        }
    }
    const Move tt_move = entry.move && is_legal(position(), entry.move) ? entry.move : Move{};
    const bool tt_capture = tt_move && position().at(tt_move.to());
    // LMP tries only this many moves, and more if the evaluation is rising.
    const int late_moves =
        ((improving ? param::late_move_base_improving : param::late_move_base) +
         ((improving ? param::late_move_slope_improving : param::late_move_slope) * depth *
          depth)) /
        16;

    if (tt_move) {
        table_->prefetch(position().key_after(tt_move));
    }
    Score& best = result.score;
    MoveList tried;
    int move_count = 0;
    MovePicker picker = picker_at(ply, tt_move, here.killer);
    // Futility pruning would take all the quiet moves but the checks, so they are not even listed.
    // With a major piece, stalemate is too rare to fear.
    if (const Score hope =
            evaluation + param::futility_base + (param::futility_margin * (depth - 1));
        !kPv && selective && !in_check && depth <= param::hopeless_depth && hope <= alpha &&
        !alpha.is_decisive() && major_pieces(position(), position().side_to_move()).any()) {
        picker.keep_quiets_to_checks();
        best = hope;
    } else if (in_check || !uses_.policy) {
        // The policy has learnt no evasions.
        picker.skip_policy();
    }
    while (const Move move = picker.next()) {
        if (move == excluded) {
            continue;
        }
        ++move_count;
        const Piece victim = position().at(move.to());
        const bool checks = gives_check(position(), move);
        // LMR's reduction is begun here, since pruning looks at the depth that would remain.
        int reduction = base_reduction(depth, move_count) -
                        (picker.merit() * kPly / param::history_per_reduction);

        // 10. Once a move has been found that does not lose, skip those unlikely to matter: by late
        // move pruning (LMP), futility pruning, history pruning and SEE pruning, in that order. A
        // check may lose more by SEE, which cannot see that its taker is often pinned, or decoyed.
        if (selective && !best.is_loss()) {
            if (move_count >= late_moves && !alpha.is_win()) {
                picker.skip_quiets();
            }
            const int lmr_depth = std::max(depth - 1 - (reduction / kPly), 0);
            const bool is_futile =
                !in_check && lmr_depth <= param::futility_depth &&
                evaluation + param::futility_base + (param::futility_margin * lmr_depth) +
                        (victim ? param::capture_futility_base + value_of(victim.type()) : 0) <=
                    alpha;
            if (checks) {
                if (!alpha.is_win() &&
                    picker.loses_more_than(move, param::check_exchange_margin * depth)) {
                    continue;
                }
            } else if (victim) {
                if (is_futile ||
                    picker.loses_more_than(move, param::capture_exchange_margin * depth)) {
                    continue;
                }
            } else if (is_futile || picker.merit() < -param::history_pruning_margin * depth) {
                // The later quiet moves are worse still.
                if (picker.is_among_quiets() && !alpha.is_win()) {
                    picker.skip_quiets();
                }
                continue;
            } else if (picker.loses_more_than(
                           move, param::quiet_exchange_margin * lmr_depth * lmr_depth)) {
                continue;
            }
        }

        // 11. Singular extension: if every other move falls well short of the TT move, the line is
        // forced and deserves more depth. If another reaches beta too, that is a multi-cut. If
        // another is about as good, the TT move matters less, and gets a negative extension. No
        // extension is made past twice the root's depth, so that every line ends.
        int extension = 0;
        if (move == tt_move && selective && depth >= param::singular_depth &&
            ply < 2 * root_depth_ && entry.depth >= depth - param::singular_depth_slack &&
            entry.is_at_least(entry.score) && !entry.score.is_decisive()) {
            const Score singular_beta =
                entry.score - (param::singular_margin_per_16_plies * depth / 16);
            here.excluded = move;
            const Score others = search<Node::NonPv>((depth - 1) / 2, ply, singular_beta - 1,
                                                     singular_beta, cut_node);
            here.excluded = Move{};
            if (others < singular_beta) {
                const bool by_far = !kPv && others < singular_beta - param::double_extension_margin;
                extension = by_far && here.double_extensions < param::double_extensions ? 2 : 1;
            } else if (!kPv && others >= beta && !others.is_decisive()) {
                return others;
            } else if (entry.score >= beta || cut_node) {
                extension = kPv ? -1 : -2;
            }
        }

        if (counter_.must_stop()) {
            return Score::draw();
        }
        // The children update their accumulators from this node's. The TT move's child has most
        // likely been evaluated before, and often is the only one.
        if (!in_check && move != tt_move) {
            evaluator_.catch_up(position());
        }
        here.move_count = move_count;
        make(move, ply, checks);
        frame(ply + 1).double_extensions += extension == 2 ? 1 : 0;
        int next_depth = depth - 1 + extension;
        Score score;

        // 12. Late move reductions (LMR): a shallower search, repeated if the move surprises.
        if (selective && depth >= param::reduction_depth && move_count > 1) {
            // A cut node's first move should have refuted it, and the later ones seldom do.
            reduction += cut_node ? param::cut_node_reduction : 0;
            // Where a capture was best, a quiet move is unlikely to be better.
            reduction += tt_capture && !victim ? param::tt_capture_reduction : 0;
            // A side whose evaluation is falling is less likely to reach alpha.
            reduction += improving || in_check ? 0 : param::worsening_reduction;
            // The earlier moves here were refuted one after another.
            reduction +=
                frame(ply + 1).cutoffs > param::many_cutoffs ? param::cutoffs_reduction : 0;
            // An earlier search found that no move reaches alpha.
            reduction += entry.is_at_most(alpha) ? param::tt_fail_low_reduction : 0;
            // A quiet move gains little, so it matters how far below alpha it starts.
            const int deficit =
                std::clamp(alpha - evaluation, -param::deficit_limit / 2, param::deficit_limit);
            reduction += in_check || victim ? 0 : deficit * param::deficit_reduction / 4;
            // A node with a TT move has raised alpha before, so its moves are worth a closer look.
            reduction -= tt_move ? param::tt_move_relief : 0;
            // An error costs most on the principal variation, or on a former one.
            reduction -= kPv ? param::pv_relief : 0;
            reduction -= result.was_pv ? param::was_pv_relief : 0;
            // Checks and captures begin tactics, which a shallow search would cut short.
            reduction -= checks ? param::check_relief : 0;
            reduction -= victim ? param::capture_relief : 0;
            // The killer has just refuted a sibling.
            reduction -= move == here.killer ? param::killer_relief : 0;
            const int reduced = std::clamp(next_depth - (reduction / kPly), 1, next_depth + 1);
            here.reduction = next_depth - reduced;
            score = -search<Node::NonPv>(reduced, ply + 1, -alpha - 1, -alpha, true);
            here.reduction = 0;
            if (score > alpha && reduced < next_depth) {
                // The re-search goes deeper if the move is far the best, and shallower if barely.
                next_depth += score > best + param::deeper_margin + depth ? 1 : 0;
                next_depth -= score < best + param::shallower_margin ? 1 : 0;
                if (reduced < next_depth) {
                    score =
                        -search<Node::NonPv>(next_depth, ply + 1, -alpha - 1, -alpha, !cut_node);
                }
                reward_continuations(ply + 1, score > alpha ? history_bonus(next_depth + 1)
                                                            : -history_malus(next_depth + 1));
            }
        } else if (!kPv || move_count > 1) {
            score = -search<Node::NonPv>(next_depth, ply + 1, -alpha - 1, -alpha, !cut_node);
        }

        // 13. The first move of a PV node, and any that beats it, needs the open window.
        if (kPv && (move_count == 1 || score > alpha)) {
            score = -search<Node::Pv>(next_depth, ply + 1, -beta, -alpha, false);
        }
        unmake();
        if (counter_.must_stop()) {
            return Score::draw();
        }

        // 14. Keep the best, and stop at a beta cutoff.
        best = std::max(best, score);
        if (score <= alpha) {
            tried.push_back(move);
            continue;
        }
        result.move = move;
        if constexpr (kPv) {
            pv_.extend(ply, move);
        }
        if (score >= beta) {
            ++here.cutoffs;
            break;
        }
        alpha = score;
        // A second improvement is unlikely, so the other moves get less depth.
        depth -= selective && depth > 2 && !score.is_decisive() ? 1 : 0;
    }

    // 15. No legal move loses, in check or not.
    if (best == -Score::infinite()) {
        return excluded ? alpha : Score::mated_in(ply);
    }
    if (excluded) {
        return best;
    }

    // 16. Learn which moves were good and by how much the evaluation was off, and keep the result.
    if (!kPv && selective && best > beta && !best.is_decisive() && !beta.is_decisive()) {
        // The shallower the search, the less its excess over beta is trusted.
        best = beta + ((best - beta) * (depth + 1) / (depth + 2));
    }
    result.depth = depth;
    if (result.move) {
        result.bound = best >= beta ? Bound::Lower : Bound::Exact;
        reward_best(result.move, tried, depth, ply);
        // The opponent's first choice has been refuted.
        if (parent.move_count == 1) {
            reward_last_move(ply, -history_malus(depth) * param::refuted_percent / 100);
        }
    } else {
        result.bound = Bound::Upper;
        // The move that we could not answer was good. It earns more for each sign that this is a
        // surprise: we were expected to answer it, it was tried late, or it beat the evaluation.
        const int surprises = int{kPv || cut_node} +
                              int{parent.move_count > param::surprise_moves} +
                              int{best < evaluation - param::surprise_margin};
        reward_last_move(ply, history_bonus(depth) * surprises * param::unanswered_percent / 100);
    }
    // Correction history learns from quiet results whose bound shows the evaluation to be off.
    if (!in_check && !(result.move && position().at(result.move.to())) && !best.is_decisive() &&
        (result.is_at_least(evaluation) || result.is_at_most(evaluation))) {
        correction_history_.learn(position().side_to_move(), here.structure, best - evaluation,
                                  depth);
    }
    table_->store(position().key(), ply, result);
    return best;
}

Score Worker::search_reply(int depth, Score alpha, Score beta, bool open_window) {
    return open_window ? -search<Node::Pv>(depth, 1, -beta, -alpha, false)
                       : -search<Node::NonPv>(depth, 1, -beta, -alpha, true);
}

}  // namespace chuhe
