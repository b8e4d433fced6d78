#include "search/plain.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "eval/evaluator.h"
#include "search/pv_table.h"

namespace chuhe {
namespace {

class PlainSearch {
public:
    explicit PlainSearch(SharedSearch& shared)
        : shared_{shared}, path_{shared.root}, counter_{shared} {
        evaluator_.reset(path_.position(), shared.settings.network);
    }

    /// The line is empty if the search was stopped before it had finished a move.
    Variation run(int depth, TreeNode* record) {
        const Score score = negamax(depth, 0, -Score::infinite(), Score::infinite(), record);
        counter_.check_in();
        return {score, pv_.line()};
    }

    [[nodiscard]] bool was_cut_short() const { return cut_short_; }
    [[nodiscard]] Score static_score() { return evaluator_.evaluate(path_.position()); }

private:
    /// Minimax in its negamax form: each side maximises the negation of the other's score.
    /// Alpha-beta is the same with one more test, marked below.
    Score negamax(int depth, int ply, Score alpha, Score beta, TreeNode* record) {
        pv_.clear(ply);
        if (const std::optional<Score> score = ply > 0 ? final_score(depth, ply) : std::nullopt) {
            return *score;
        }
        const MoveList moves = ply == 0 ? shared_.root_moves() : legal_moves(path_.position());
        Score best = Score::mated_in(ply);
        for (const Move* move = moves.begin(); move != moves.end(); ++move) {
            if (counter_.must_stop()) {
                cut_short_ = true;
                break;
            }
            TreeNode* const child = open_child(record, *move, ply, alpha, beta);
            evaluator_.push(path_.make(*move));
            counter_.count();
            const Score score = -negamax(depth - 1, ply + 1, -beta, -alpha, child);
            path_.unmake();
            evaluator_.pop();
            if (child != nullptr) {
                child->value = ply % 2 == 0 ? score : -score;
            }
            if (score > best && !cut_short_) {
                best = score;
                pv_.extend(ply, *move);
            }
            // Alpha-beta: the opponent has a better choice earlier, and will never come here.
            if (shared_.settings.algorithm == Algorithm::AlphaBeta) {
                alpha = std::max(alpha, best);
                if (alpha >= beta) {
                    if (record != nullptr) {
                        record->cut.assign(move + 1, moves.end());
                    }
                    break;
                }
            }
        }
        return best;
    }

    /// The score of a position that ends the game, or that the search goes no deeper from.
    std::optional<Score> final_score(int depth, int ply) {
        if (const std::optional<Score> score = path_.score_by_rule(ply); score || depth > 0) {
            return score;
        }
        return has_legal_move(path_.position()) ? static_score() : Score::mated_in(ply);
    }

    /// Adds a node to the record, if one is kept, with the window as the root's side sees it.
    static TreeNode* open_child(TreeNode* parent, Move move, int ply, Score alpha, Score beta) {
        if (parent == nullptr) {
            return nullptr;
        }
        const bool maximising = ply % 2 == 0;
        return &parent->children.emplace_back(TreeNode{.move = move,
                                                       .value = {},
                                                       .alpha = maximising ? alpha : -beta,
                                                       .beta = maximising ? beta : -alpha});
    }

    SharedSearch& shared_;
    Path path_;
    NodeCounter counter_;
    Evaluator evaluator_;
    PvTable pv_;
    bool cut_short_ = false;
};

}  // namespace

Report search_plainly(SharedSearch& shared, const ReportCallback& on_progress) {
    const Limits& limits = shared.limits;
    const auto search = std::make_unique<PlainSearch>(shared);
    const int last = limits.depth.value_or(kMaxSearchDepth);
    const bool depth_alone = limits.depth && !limits.nodes && !limits.soft_nodes &&
                             !shared.time.hard_limit() && !limits.mate;

    Report report{.lines = {{search->static_score(), {shared.root_moves()[0]}}}};
    for (int depth = depth_alone ? last : 1; depth <= last; ++depth) {
        Variation line = search->run(depth, nullptr);
        report.nodes = shared.nodes();
        report.elapsed = shared.control.elapsed();
        if (!line.moves.empty() && (!search->was_cut_short() || report.depth == 0)) {
            report.lines = {std::move(line)};
        }
        if (search->was_cut_short()) {
            break;
        }
        report.depth = report.selective_depth = depth;
        if (on_progress) {
            on_progress(report);
        }
        const auto soft_limit = shared.time.soft_limit({});
        if (report.score().is_mate() || (soft_limit && shared.control.has_used(*soft_limit / 8)) ||
            (limits.soft_nodes && report.nodes >= *limits.soft_nodes)) {
            break;
        }
    }
    return report;
}

TreeNode trace_plainly(SharedSearch& shared) {
    TreeNode root;
    root.value =
        std::make_unique<PlainSearch>(shared)->run(shared.limits.depth.value(), &root).score;
    return root;
}

}  // namespace chuhe
