// The root of the `full` search: iterative deepening, aspiration windows and MultiPV.

#include "search/worker.h"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <span>

#include "search/node_steps.h"
#include "search/parameters.h"

namespace chuhe {
namespace {

/// Best first, and stable. An insertion sort, for all but a move or two are in order already.
template <class ScoreOf>
void sort_by(std::span<RootMove> moves, ScoreOf score_of) {
    for (auto next = moves.begin(); next != moves.end(); ++next) {
        const auto is_no_worse = [&](const RootMove& move) {
            return std::invoke(score_of, move) >= std::invoke(score_of, *next);
        };
        std::rotate(std::partition_point(moves.begin(), next, is_no_worse), next, next + 1);
    }
}

}  // namespace

void Worker::clear() {
    std::construct_at(&history_);
    std::construct_at(&correction_history_);
    scout_ = {};
}

void Worker::prepare(SharedSearch& shared, TranspositionTable& table, bool leads) {
    shared_ = &shared;
    table_ = &table;
    uses_ = shared.settings.techniques;
    skill_ = Skill{shared.settings.skill_level, shared.settings.seed};
    // The leader finishes depth 1 come what may, so that no move is played unseen.
    counter_ = NodeCounter{shared, !leads};
    path_.emplace(shared.root);
    evaluator_.reset(position(), shared.settings.network);
    selective_depth_ = 0;
    null_moves_from_ = 0;
    scout_.start_search();
    oracle_ = {};

    frames_.fill({.continuation = &history_.after_nothing(), .structure = {}});
    frame(0).structure = StructureKey{position()};
    if (const Change last = path_->last_change(); last.move) {
        frame(0).continuation = &history_.after(last.mover, last.move.to());
    }
    const Score evaluation = evaluate(0);
    if (!path_->in_check()) {
        frame(0).evaluation = evaluation;
    }

    root_moves_.clear();
    MovePicker picker = picker_at(0);
    if (path_->in_check() || !uses_.policy) {
        picker.skip_policy();
    }
    while (const Move move = picker.next()) {
        if (shared.limits.allows(move)) {
            root_moves_.emplace_back(move, evaluation);
        }
    }
    if (path_->history().may_hold_repetition()) {
        for (RootMove& candidate : root_moves_) {
            find_ending_replies(candidate);
        }
    }

    // A lower skill level must not know endings perfectly.
    const EndgameOracle oracle{skill_.nodes() ? nullptr : shared.settings.tablebases, *path_};
    const std::optional<EndgameOracle::Answer> known = oracle.ask(*path_, 0);
    known_score_ = known && known->is_exact ? std::optional{known->dtm.score()} : std::nullopt;
    if (known_score_ == Score::draw()) {
        order_by_quiescence();
    }
    oracle_ = oracle;
}

/// Of the moves that a table calls drawn, the first is played. Let that be one which gives nothing
/// away, for the opponent may still go wrong.
void Worker::order_by_quiescence() {
    for (RootMove& candidate : root_moves_) {
        make(candidate.move(), 0, gives_check(position(), candidate.move()));
        candidate.rank = search_reply(0, -Score::infinite(), Score::infinite(), true);
        unmake();
    }
    sort_by(root_moves_, &RootMove::rank);
}

/// The reply that completes a repetition is a quiet one, which a shallow search would prune.
void Worker::find_ending_replies(RootMove& candidate) {
    path_->make(candidate.move());
    for (const Move reply : path_->score_by_rule(1) ? MoveList{} : legal_quiets(position())) {
        path_->make(reply);
        if (const std::optional<Score> score = path_->score_by_rule(2)) {
            candidate.prove_at_most({*score, {candidate.move(), reply}});
        }
        path_->unmake();
    }
    path_->unmake();
}

void Worker::scout_for_mate() {
    if (!uses_.selectivity || skill_.nodes() || known_score_) {
        return;
    }
    if (const Score score = root_moves_[0].line().score; score.is_mate()) {
        if (score.is_win()) {
            scout_.note_mate(counter_.nodes());
        }
    } else if (const std::optional<Variation> mate = scout_.look(*shared_, counter_)) {
        const auto mating = std::ranges::find(root_moves_, mate->moves[0], &RootMove::move);
        mating->prove_at_least(*mate);
        std::rotate(root_moves_.begin(), mating, mating + 1);
    }
}

std::vector<Variation> Worker::best_lines() const {
    std::vector<Variation> lines;
    for (const RootMove& candidate : root_moves_) {
        if (std::ssize(lines) < shared_->settings.lines) {
            lines.push_back(candidate.line());
        }
    }
    return lines;
}

Report Worker::run(SharedSearch& shared, TranspositionTable& table, bool leads,
                   const ReportCallback& on_progress) {
    prepare(shared, table, leads);
    const int last_depth = leads ? shared.limits.depth.value_or(kMaxSearchDepth) : kMaxSearchDepth;

    int finished_depth = 0;
    std::vector<Variation> finished = best_lines();
    Stability stability;
    Score usual_score;
    for (root_depth_ = 1; root_depth_ <= last_depth; ++root_depth_) {
        const Move previous_best = root_moves_[0].move();
        for (std::size_t line = 0; line < finished.size() && !counter_.must_stop(); ++line) {
            search_line(line, root_depth_);
            sort_by(std::span{root_moves_}.first(line + 1),
                    [](const RootMove& candidate) { return candidate.line().score; });
        }
        if (counter_.must_stop()) {
            break;
        }
        counter_.allow_stop();
        if (leads) {
            scout_for_mate();
        }
        finished_depth = root_depth_;
        finished = best_lines();
        if (!leads) {
            continue;
        }
        if (on_progress) {
            on_progress(report(finished_depth, finished));
        }

        const RootMove& best = root_moves_[0];
        stability.iterations = best.move() == previous_best ? stability.iterations + 1 : 0;
        stability.score_drop = root_depth_ > 1 ? usual_score - best.line().score : 0;
        stability.effort = static_cast<double>(best.nodes) / static_cast<double>(counter_.nodes());
        // A running mean, which weighs the latest iteration by half.
        usual_score = best.line().score + (stability.score_drop / 2);
        if (has_searched_enough(root_depth_, stability)) {
            break;
        }
    }

    // Half an iteration can tell that one move has become the best, but not how several compare.
    const Variation& latest = root_moves_[0].line();
    if (finished.size() == 1 &&
        (!latest.is_lower_bound || latest.moves[0] != finished[0].moves[0])) {
        finished = {latest};
    }
    return report(finished_depth, std::move(finished));
}

bool Worker::has_searched_enough(int depth, Stability stability) const {
    const auto has_passed = [this](std::optional<std::uint64_t> nodes) {
        return nodes && counter_.nodes() >= *nodes;
    };
    const Score score = root_moves_[0].line().score;
    if (has_passed(shared_->limits.soft_nodes) || has_passed(skill_.nodes()) ||
        shared_->is_settled_by(score, depth) || (score == known_score_ && !shared_->limits.depth)) {
        return true;
    }
    // A forced move needs only a score, and a reply to ponder on.
    const std::optional<TimePlan::Duration> soft_limit = shared_->time.soft_limit(stability);
    return soft_limit && shared_->control.has_used(root_moves_.size() == 1
                                                       ? *soft_limit / param::forced_move_haste
                                                       : *soft_limit);
}

/// Finds the best of the root moves from `first` on, and moves it there.
void Worker::search_line(std::size_t first, int depth) {
    // Aspiration windows: the score seldom moves far from the last iteration's, and a narrow window
    // cuts more. Each time that the score falls outside, the window grows by half.
    const Score expected = root_moves_[first].line().score;
    const bool narrow = uses_.aspiration && depth >= param::aspiration_depth;
    int width = param::aspiration_window +
                (std::abs(expected.points()) / param::aspiration_points_per_step);
    const auto below = [&](Score score) {
        return narrow && !score.is_decisive() ? std::max(score - width, -Score::infinite())
                                              : -Score::infinite();
    };
    Score alpha = below(expected);
    Score beta = -below(-expected);
    int reduction = 0;
    while (true) {
        const Score score = search_root(first, std::max(depth - reduction, 1), alpha, beta);
        sort_by(std::span{root_moves_}.subspan(first), &RootMove::rank);
        if (counter_.must_stop() || (score > alpha && score < beta)) {
            return;
        }
        width += width / 2;
        if (score <= alpha) {
            // After a fail low, the score is unlikely to be in the window's upper half.
            beta = score.is_decisive() || beta.is_decisive() ? beta : beta - ((beta - alpha) / 2);
            alpha = below(score);
            reduction = 0;
        } else {
            beta = -below(-score);
            // A move that is better than hoped needs less proof.
            reduction = uses_.selectivity && !score.is_decisive()
                            ? std::min(reduction + 1, param::aspiration_most_reduction)
                            : 0;
        }
    }
}

Score Worker::search_root(std::size_t first, int depth, Score alpha, Score beta) {
    const std::span<RootMove> candidates = std::span{root_moves_}.subspan(first);
    for (RootMove& candidate : candidates) {
        candidate.rank = -Score::infinite();
    }
    Score best = -Score::infinite();
    int move_count = 0;
    for (RootMove& candidate : candidates) {
        const Move move = candidate.move();
        const bool quiet = !position().at(move.to());
        const std::uint64_t nodes_before = counter_.nodes();
        make(move, 0, gives_check(position(), move));

        // Later moves only have to be shown worse, which a shallower null-window search does.
        Score score = Score::infinite();
        frame(0).move_count = ++move_count;
        if (move_count > 1) {
            const bool reduces = uses_.selectivity && quiet &&
                                 move_count > param::root_full_moves &&
                                 depth >= param::root_reduction_depth;
            const int reduction =
                reduces ? (base_reduction(depth, move_count) - param::root_relief) / kPly : 0;
            if (reduction > 0) {
                score = search_reply(std::max(depth - 1 - reduction, 1), alpha, alpha + 1, false);
            }
            if (score > alpha && !counter_.must_stop()) {
                score = search_reply(depth - 1, alpha, alpha + 1, false);
            }
        }
        if (score > alpha && !counter_.must_stop()) {
            score = search_reply(depth - 1, alpha, beta, true);
        }
        unmake();
        candidate.nodes += counter_.nodes() - nodes_before;
        if (counter_.must_stop()) {
            break;
        }

        Variation found{score, {move}};
        if (score > alpha) {
            pv_.extend(0, move);
            found.moves = pv_.line();
        }
        score = candidate.settle(std::move(found), alpha, beta);
        best = std::max(best, score);
        if (score > alpha) {
            candidate.rank = alpha = score;
            if (score >= beta) {
                break;
            }
        }
    }
    return best;
}

Report Worker::report(int depth, std::vector<Variation> lines) {
    for (Variation& line : lines) {
        oracle_.complete(line, *path_);
    }
    counter_.check_in();
    // Sampling the table would take longer than the first iterations do.
    constexpr std::uint64_t kNodesBeforeSampling = 50'000;
    return {.depth = depth,
            .selective_depth = std::max(selective_depth_, depth),
            .nodes = shared_->nodes(),
            .elapsed = shared_->control.elapsed(),
            .table_fill = shared_->nodes() > kNodesBeforeSampling ? table_->fill() : 0,
            .tablebase_hits = shared_->tablebase_hits(),
            .lines = std::move(lines)};
}

}  // namespace chuhe
