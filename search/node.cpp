// The tree of the `full` search below the root: the node function and quiescence.

#include <algorithm>

#include "eval/piece_values.h"
#include "search/parameters.h"
#include "search/picker.h"
#include "search/see.h"
#include "search/worker.h"

namespace chuhe {
namespace {

/// 32 times the natural logarithm, built from integers so that every machine agrees.
constexpr auto kLogarithms = [] {
    std::array<int, kMaxPly + 1> logarithms{};
    int sum = 0;
    for (std::size_t n = 2; n < logarithms.size(); ++n) {
        sum += (2 << 20) / static_cast<int>((2 * n) - 1);
        logarithms[n] = sum >> 15;
    }
    return logarithms;
}();

/// Above any history score.
constexpr int kCapturesFirst = 1 << 20;

int history_bonus(int depth) {
    return std::min(param::history_bonus_slope * depth - 80, param::history_bonus_limit);
}

Score as_evaluation(Score score) {
    return std::clamp(score, Score{-Score::kLargestEvaluation}, Score{Score::kLargestEvaluation});
}

/// The table's score, where it is known to be nearer the truth than `evaluation`.
Score refined(Score evaluation, const std::optional<TableEntry>& entry) {
    const bool better = entry && !entry->score.is_decisive() &&
                        (entry->is_at_least(evaluation) || entry->is_at_most(evaluation));
    return better ? entry->score : evaluation;
}

/// How far ahead the move clock must stay within the limit for a stored score to hold.
int plies_foreseen(const TableEntry& entry, int ply) {
    constexpr int kUsualPlies = 10;
    return std::max(kUsualPlies, entry.score.is_mate() ? entry.score.plies_to_mate() - ply : 0);
}

}  // namespace

[[gnu::flatten]] void Worker::make(Move move, int ply, bool gives_check) {
    const Change change = path_->make(move, gives_check);
    evaluator_.push(change);
    frame(ply + 1).continuation = &history_.after(change.mover, move.to());
    frame(ply + 1).structure = frame(ply).structure.after(change);
    counter_.count();
}

[[gnu::flatten]] void Worker::unmake() {
    path_->unmake();
    evaluator_.pop();
}

/// An exact result ends the line. So does a mate that the rules might cut off, if even that would
/// be too slow to matter.
[[gnu::always_inline]] inline std::optional<Score> Worker::score_by_tablebase(int ply, Score alpha,
                                                                              Score beta) {
    const std::optional<EndgameOracle::Answer> known = oracle_.ask(*path_, ply);
    if (!known) {
        return std::nullopt;
    }
    shared_->count_tablebase_hit();
    const Score score = known->dtm.score(ply);
    const bool is_too_slow = known->dtm.is_win() ? score <= alpha : score >= beta;
    return known->is_exact || is_too_slow ? std::optional{score} : std::nullopt;
}

Score Worker::raw_evaluation() {
    return as_evaluation(evaluator_.evaluate(position()) + skill_.error(position().key()));
}

/// The static evaluation with correction history: what searches have found in like positions.
[[gnu::flatten]] Score Worker::evaluate(int ply) {
    if (const std::optional<EndgameOracle::Answer> known = oracle_.ask(*path_, ply)) {
        return known->estimate;
    }
    const Score raw = raw_evaluation();
    // A draw by material is no guess, and needs no correction.
    if (!uses_.selectivity || raw == Score::draw()) {
        return raw;
    }
    // A lead fades as the move clock runs down, which makes the leader look for progress.
    const int limit = path_->rules().move_limit;
    const int left = limit == 0 ? param::fading_plies : limit - path_->history().clock();
    const int urgency = std::clamp(param::fading_plies - left, 0, param::fading_plies);
    const int correction =
        correction_history_.total(position().side_to_move(), frame(ply).structure);
    return as_evaluation(Score{raw.points() * (160 - urgency) / 160} +
                         (correction * param::correction_weight / 1024));
}

int Worker::base_reduction(int depth, int move_count) {
    return param::reduction_base +
           (kLogarithms[static_cast<std::size_t>(depth)] *
            kLogarithms[static_cast<std::size_t>(move_count)] * param::reduction_slope / 1024);
}

/// `best` caused a cutoff, and the moves in `tried` had failed to.
void Worker::reward(Move best, const MoveList& tried, int depth, int ply) {
    const bool quiet = !position().at(best.to());
    if (quiet && uses_.killers) {
        frame(ply).killer = best;
    }
    if (!uses_.history) {
        return;
    }
    const int bonus = history_bonus(depth);
    const auto adjust = [&](Move move, int amount) {
        if (position().at(move.to())) {
            history_.reward_capture(position(), move, amount);
        } else if (quiet) {
            history_.reward_quiet(position(), move, continuations(ply), amount);
        }
    };
    adjust(best, bonus);
    for (const Move move : tried) {
        adjust(move, -bonus);
    }
}

/// Principal variation search (PVS). A PV node has an open window and needs an exact score. Any
/// other has a null window, and only asks whether the score reaches beta, as a cut node should.
template <Worker::Node Type>
Score Worker::search(int depth, int ply, Score alpha, Score beta, bool cut_node) {
    constexpr bool kPv = Type == Node::Pv;
    if (depth <= 0) {
        return quiesce<Type>(ply, alpha, beta);
    }
    depth = std::min(depth, kMaxSearchDepth);
    Frame& here = frame(ply);
    const bool in_check = path_->in_check();
    const Move excluded = here.excluded;

    // 1. The rules or a tablebase may end the line.
    if constexpr (kPv) {
        pv_.clear(ply);
        selective_depth_ = std::max(selective_depth_, ply);
    }
    if (const std::optional<Score> score = path_->score_by_rule(ply)) {
        return *score;
    }
    if (const std::optional<Score> score = score_by_tablebase(ply, alpha, beta)) {
        return *score;
    }
    if (ply >= kMaxPly - 1 || counter_.must_stop()) {
        return raw_evaluation();
    }

    // 2. Mate distance pruning: nothing here can beat a mate already known nearer the root.
    if (Score::mated_in(ply) >= beta || Score::mate_in(ply + 1) <= alpha) {
        return Score::mated_in(ply) >= beta ? Score::mated_in(ply) : Score::mate_in(ply + 1);
    }

    // 3. The static evaluation, and whether it has risen since our last move. It is worked out
    // while the table's bucket is on its way from memory, so the table need not hold it.
    if (in_check) {
        here.evaluation.reset();
    } else if (!excluded) {
        here.evaluation = evaluate(ply);
    }

    const Score evaluation = here.evaluation.value_or(-Score::infinite());
    const bool improving =
        !in_check && evaluation > frame(ply - 2).evaluation.value_or(evaluation - 1);
    const bool may_prune =
        !kPv && !in_check && !excluded && uses_.selectivity && !beta.is_decisive();
    const int rfp_margin = param::reverse_futility_margin * (depth - (improving ? 1 : 0));
    // Near the leaves, step 5 is sure enough not to wait for the table.
    if (may_prune && depth <= param::early_futility_depth && evaluation - rfp_margin >= beta) {
        return beta + ((evaluation - beta) / 2);
    }

    // 4. TT cutoff, except near the move limit, where the table's scores come from other clocks.
    std::optional<TableEntry> entry = excluded ? std::nullopt : probe(ply);
    if (!kPv && entry && entry->depth >= depth &&
        (entry->is_at_least(beta) || entry->is_at_most(alpha)) &&
        !path_->rules().clock_has_run_out(path_->history().clock() + plies_foreseen(*entry, ply))) {
        return entry->score;
    }
    const bool was_pv = kPv || (entry && entry->was_pv);
    frame(ply + 1).killer = Move{};
    frame(ply + 2).cutoffs = 0;

    if (may_prune) {
        const Score estimate = refined(evaluation, entry);

        // 5. Reverse futility pruning (RFP): too far above beta for the few plies left to undo.
        if (depth <= param::reverse_futility_depth && estimate - rfp_margin >= beta) {
            return beta + ((estimate - beta) / 2);
        }

        // 6. Razoring: so far below alpha that only a capture could help.
        if (depth <= param::razoring_depth && estimate + (param::razoring_margin * depth) < alpha) {
            if (const Score score = quiesce<Node::NonPv>(ply, alpha, beta); score <= alpha) {
                return score;
            }
        }

        // 7. Null move pruning (NMP): if passing still reaches beta, some move will. Without a
        // major piece, zugzwang is too common.
        if (depth >= param::null_move_depth && estimate >= beta && evaluation >= beta &&
            ply >= null_moves_from_ && path_->last_change().move &&
            major_pieces(position(), position().side_to_move()).any()) {
            const int reduced = depth - param::null_move_reduction - (depth / 3) -
                                std::min((estimate - beta) / param::null_move_points_per_ply, 3);
            path_->pass();
            table_->prefetch(position().key());
            frame(ply + 1).continuation = &history_.after_nothing();
            frame(ply + 1).structure = here.structure;
            frame(ply + 1).double_extensions = here.double_extensions;
            Score score = -search<Node::NonPv>(reduced, ply + 1, -beta, -alpha, !cut_node);
            path_->unpass();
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
        const bool known_short = entry && entry->depth >= depth - 3 && entry->score < probcut_beta;
        if (depth >= param::probcut_depth && !probcut_beta.is_decisive() && !known_short) {
            MovePicker picker{position(), history_, continuations(ply), Move{}, Move{}};
            picker.keep_to_good_captures();
            while (const Move move = counter_.must_stop() ? Move{} : picker.next()) {
                if (!see_at_least(position(), move, probcut_beta - evaluation)) {
                    continue;
                }
                make(move, ply, gives_check(position(), move));
                frame(ply + 1).double_extensions = here.double_extensions;
                Score score = -quiesce<Node::NonPv>(ply + 1, -probcut_beta, -probcut_beta + 1);
                if (score >= probcut_beta) {
                    score = -search<Node::NonPv>(depth - 4, ply + 1, -probcut_beta,
                                                 -probcut_beta + 1, !cut_node);
                }
                unmake();
                if (score >= probcut_beta && !counter_.must_stop()) {
                    table_->store(position().key(), ply,
                                  {move, score, depth - 3, Bound::Lower, was_pv});
                    return score;
                }
            }
        }
    }

    // 9. Without a TT move, ordering is poor. Internal iterative deepening (IID) finds one with a
    // shallower search. A selective search pays for that only at deep PV nodes, and takes a ply off
    // the node: internal iterative reduction (IIR).
    if ((kPv || cut_node) && !(entry && entry->move) && !excluded) {
        if (uses_.internal_deepening &&
            (uses_.selectivity ? kPv && depth >= param::deepening_depth : depth >= 2)) {
            search<Type>(depth / 2, ply, alpha, beta, cut_node);
            pv_.clear(ply);
            entry = probe(ply);
        }
        if (uses_.selectivity && depth >= param::no_table_move_depth) {
            --depth;
        }
    }
    const Move tt_move = entry && is_legal(position(), entry->move) ? entry->move : Move{};
    const bool tt_capture = tt_move && position().at(tt_move.to());

    Score best = -Score::infinite();
    Move best_move{};
    MoveList tried;
    int move_count = 0;
    MovePicker picker{position(), history_, continuations(ply), tt_move, here.killer};
    while (const Move move = picker.next()) {
        if (move == excluded) {
            continue;
        }
        ++move_count;
        if (depth > 1) {
            table_->prefetch(position().key_after(move));
        }
        const bool quiet = !position().at(move.to());
        const bool checks = gives_check(position(), move);
        const int history_score = quiet ? history_.quiet(position(), move, continuations(ply))
                                        : history_.capture(position(), move);
        int reduction = base_reduction(depth, move_count) -
                        (history_score * kPly / param::history_per_reduction);

        // 10. Once a move has been found that does not lose, skip those unlikely to matter: by late
        // move pruning (LMP), futility pruning, history pruning and SEE pruning, in that order. A
        // check is tried whatever it seems to give up: its taker is often pinned, or drawn away.
        if (uses_.selectivity && depth <= param::move_pruning_depth && !best.is_loss()) {
            if (move_count >= (param::late_move_base + (depth * depth)) / (improving ? 1 : 2)) {
                picker.skip_quiets();
            }
            const int lmr_depth = std::max(depth - 1 - (reduction / kPly), 0);
            if (quiet && !checks) {
                const int margin = param::futility_base + (param::futility_margin * lmr_depth);
                if (!in_check && lmr_depth <= param::futility_depth &&
                    evaluation + margin <= alpha) {
                    // The other quiet moves are as hopeless, unless one checks: it may mate.
                    if (depth < param::quiet_check_depth) {
                        picker.skip_quiets();
                    }
                    continue;
                }
                if (history_score < -param::history_pruning_margin * depth) {
                    continue;
                }
                // Nearer the leaves, trying the move costs little more than SEE would.
                if (depth >= param::quiet_exchange_depth &&
                    !see_at_least(position(), move,
                                  -param::quiet_exchange_margin * lmr_depth * lmr_depth)) {
                    continue;
                }
            } else if (!checks &&
                       !see_at_least(position(), move, -param::capture_exchange_margin * depth)) {
                continue;
            }
        }

        // 11. Singular extension: if every other move falls well short of the TT move, the line is
        // forced and deserves more depth. If another reaches beta too, that is a multi-cut.
        int extension = 0;
        if (move == tt_move && uses_.selectivity && depth >= param::singular_depth &&
            ply < 2 * root_depth_ && entry->depth >= depth - 3 &&
            entry->is_at_least(entry->score) && !entry->score.is_decisive()) {
            const Score singular_beta =
                entry->score - (param::singular_margin_per_16_plies * depth / 16);
            here.excluded = move;
            const Score others = search<Node::NonPv>((depth - 1) / 2, ply, singular_beta - 1,
                                                     singular_beta, cut_node);
            here.excluded = Move{};
            if (others < singular_beta) {
                const bool by_far = !kPv && others < singular_beta - param::double_extension_margin;
                extension = by_far && here.double_extensions < 8 ? 2 : 1;
            } else if (!kPv && singular_beta >= beta) {
                return singular_beta;
            } else if (entry->score >= beta || cut_node) {
                extension = kPv ? -1 : -2;
            }
        }
        // Check extension, at the last ply only, for quiescence tries only some of the replies.
        if (checks && depth == 1 && uses_.selectivity && ply < 2 * root_depth_) {
            extension = 1;
        }
        frame(ply + 1).double_extensions = here.double_extensions + (extension == 2 ? 1 : 0);

        if (counter_.must_stop()) {
            return Score::draw();
        }
        make(move, ply, checks);
        int next_depth = depth - 1 + extension;
        Score score;

        // 12. Late move reductions (LMR): a shallower search, repeated if the move surprises.
        if (uses_.selectivity && depth >= param::reduction_depth && move_count > (kPv ? 2 : 1)) {
            reduction += cut_node ? 3 * kPly / 2 : 0;
            reduction += tt_capture && quiet ? kPly : 0;
            reduction += improving || in_check ? 0 : kPly / 2;
            reduction += frame(ply + 1).cutoffs > 3 ? 3 * kPly / 4 : 0;
            reduction -= was_pv ? kPly : 0;
            reduction -= checks ? kPly : 0;
            reduction -= !quiet || move == here.killer ? kPly : 0;
            const int reduced = std::clamp(next_depth - (reduction / kPly), 1, next_depth);
            score = -search<Node::NonPv>(reduced, ply + 1, -alpha - 1, -alpha, true);
            if (score > alpha && reduced < next_depth) {
                next_depth +=
                    (score > best + 40 + (2 * depth) ? 1 : 0) - (score < best + 6 ? 1 : 0);
                if (reduced < next_depth) {
                    score =
                        -search<Node::NonPv>(next_depth, ply + 1, -alpha - 1, -alpha, !cut_node);
                }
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
        if (score > alpha) {
            best_move = move;
            if constexpr (kPv) {
                pv_.extend(ply, move);
            }
            if (score >= beta) {
                ++here.cutoffs;
                reward(move, tried, depth, ply);
                break;
            }
            alpha = score;
        } else {
            tried.push_back(move);
        }
    }

    // 15. No legal move loses, in check or not.
    if (move_count == 0) {
        return excluded ? alpha : Score::mated_in(ply);
    }
    if (excluded) {
        return best;
    }

    // 16. Learn: the move that we could not answer was good, the evaluation was off by so much, and
    // the table keeps the result.
    const Change last = path_->last_change();
    if (!best_move && uses_.history && last.move && !last.captured && (kPv || cut_node)) {
        history_.reward_made(last, history_bonus(depth) / 2);
    }
    TableEntry result{best_move, best, depth, Bound::Upper, was_pv};
    if (best_move) {
        result.bound = best >= beta ? Bound::Lower : Bound::Exact;
    }
    if (!in_check && !(best_move && position().at(best_move.to())) && !best.is_decisive() &&
        (result.is_at_least(evaluation) || result.is_at_most(evaluation))) {
        correction_history_.learn(position().side_to_move(), here.structure, best - evaluation,
                                  depth);
    }
    table_->store(position().key(), ply, result);
    return best;
}

/// Quiescence search plays out the captures, so that no position is evaluated in the middle of an
/// exchange. It does without the table, as a probe takes longer than an evaluation.
template <Worker::Node Type>
Score Worker::quiesce(int ply, Score alpha, Score beta) {
    constexpr bool kPv = Type == Node::Pv;
    if constexpr (kPv) {
        pv_.clear(ply);
        selective_depth_ = std::max(selective_depth_, ply);
    }
    if (const std::optional<Score> score = path_->score_by_rule(ply)) {
        return *score;
    }
    if (const std::optional<Score> score = score_by_tablebase(ply, alpha, beta)) {
        return *score;
    }
    if (ply >= kMaxPly - 1 || !uses_.quiescence) {
        return count_legal_moves(position()) == 0 ? Score::mated_in(ply) : raw_evaluation();
    }

    // Standing pat: unless in check, the mover can decline to capture.
    const bool in_check = path_->in_check();
    Score best = in_check ? Score::mated_in(ply) : evaluate(ply);
    if (best >= beta) {
        return best;
    }
    alpha = std::max(alpha, best);
    const Score futility_base = best + param::quiescence_margin;

    RankedMoves moves;
    moves.assign(in_check ? legal_moves(position()) : legal_captures(position()), [&](Move move) {
        return position().at(move.to()) ? kCapturesFirst + capture_rank(position(), history_, move)
                                        : history_.quiet(position(), move, continuations(ply));
    });
    while (const Move move = counter_.must_stop() ? Move{} : moves.take_best()) {
        const Piece victim = position().at(move.to());

        // In check every move is tried, until one is found that does not lose.
        if (!best.is_loss()) {
            if (!victim) {
                break;
            }
            const Score futility_value = futility_base + value_of(victim.type());
            if (uses_.selectivity && !in_check && futility_value <= alpha &&
                !gives_check(position(), move)) {
                best = std::max(best, as_evaluation(futility_value));
                continue;
            }
            if (!see_at_least(position(), move, 0)) {
                continue;
            }
        }

        make(move, ply, gives_check(position(), move));
        const Score score = -quiesce<Type>(ply + 1, -beta, -alpha);
        unmake();

        best = std::max(best, score);
        if (score > alpha) {
            if constexpr (kPv) {
                pv_.extend(ply, move);
            }
            if (score >= beta) {
                break;
            }
            alpha = score;
        }
    }
    return best;
}

Score Worker::search_reply(int depth, Score alpha, Score beta, bool open_window) {
    return open_window ? -search<Node::Pv>(depth, 1, -beta, -alpha, false)
                       : -search<Node::NonPv>(depth, 1, -beta, -alpha, true);
}

}  // namespace chuhe
