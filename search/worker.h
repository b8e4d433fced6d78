#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "eval/built_in_network.h"
#include "eval/evaluator.h"
#include "search/endgame_oracle.h"
#include "search/histories.h"
#include "search/mate_scout.h"
#include "search/picker.h"
#include "search/pv_table.h"
#include "search/root_move.h"
#include "search/shared_search.h"
#include "search/skill.h"
#include "search/table.h"

namespace chuhe {

/// One thread of the `full` search. The root is in worker.cpp, the tree below it in node.cpp and
/// quiescence.cpp, and the steps that those two share in node_steps.h.
class Worker {
public:
    /// Deepens until the search is over. The leader decides when that is, and reports; the others
    /// help only by filling the table.
    Report run(SharedSearch& shared, TranspositionTable& table, bool leads,
               const ReportCallback& on_progress);

    /// Forgets what earlier searches taught.
    void clear();

private:
    enum class Node : std::uint8_t { Pv, NonPv };

    /// LMR sums its reductions in fractions of a ply.
    static constexpr int kPly = 1024;
    static constexpr std::size_t kFramesBeforeRoot = 4;

    /// What the nodes on the current path need to know of each other.
    struct Frame {
        Score evaluation = kNoEvaluation;
        /// The quiet move that last refuted a sibling.
        Move killer{};
        /// Left out of the search, while the TT move is tested for being singular.
        Move excluded{};
        /// The continuation history of the move that led here.
        PieceToHistory* continuation = nullptr;
        StructureKey structure;
        /// How many moves this node has tried, and by how many plies LMR has cut the last.
        int move_count = 0;
        int reduction = 0;
        /// How many of this node and its earlier siblings and cousins have failed high.
        int cutoffs = 0;
        /// How many the path has had. They are limited, or the tree could explode.
        int double_extensions = 0;
    };

    void prepare(SharedSearch& shared, TranspositionTable& table, bool leads);
    void find_ending_replies(RootMove& candidate);
    void order_by_quiescence();
    void scout_for_mate();
    [[nodiscard]] std::vector<Variation> best_lines() const;
    void search_line(std::size_t first, int depth);
    Score search_root(std::size_t first, int depth, Score alpha, Score beta);
    [[nodiscard]] bool has_searched_enough(int depth, Stability stability) const;
    [[nodiscard]] Report report(int depth, std::vector<Variation> lines);

    template <Node Type>
    Score search(int depth, int ply, Score alpha, Score beta, bool cut_node);
    template <Node Type>
    Score quiesce(int ply, Score alpha, Score beta);
    /// The search of a root move's position, with an open window or a null one.
    Score search_reply(int depth, Score alpha, Score beta, bool open_window);

    void make(Move move, int ply, bool gives_check);
    void unmake();
    [[nodiscard]] TableEntry probe(int ply) const {
        return uses_.table ? table_->probe(position().key(), ply) : TableEntry{};
    }
    [[nodiscard]] bool is_answered_by(const TableEntry& entry, int ply, Score alpha,
                                      Score beta) const;
    /// Nearly always false. Asking this first keeps std::optional, which is passed through memory,
    /// off the usual path.
    [[nodiscard]] [[gnu::always_inline]] bool may_be_settled() const {
        return path_->may_end_by_rule() || oracle_.may_know(*path_);
    }
    [[nodiscard]] std::optional<Score> settled_score(int ply, Score alpha, Score beta);
    [[nodiscard]] Score raw_evaluation(Score stored = kNoEvaluation);
    [[nodiscard]] int correction(int ply);
    [[nodiscard]] Score corrected(Score raw, int ply);
    [[nodiscard]] Score evaluate(int ply) { return corrected(raw_evaluation(), ply); }
    [[nodiscard]] static int base_reduction(int depth, int move_count);

    void reward_move(Move move, int ply, int bonus);
    void reward_continuations(int ply, int bonus);
    void reward_last_move(int ply, int bonus);
    void reward_best(Move best, const MoveList& tried, int depth, int ply);

    /// Some plies before the root exist, so that the root needs no special cases.
    [[nodiscard]] Frame& frame(int ply) {
        return frames_[static_cast<std::size_t>(ply) + kFramesBeforeRoot];
    }
    [[nodiscard]] Continuations continuations(int ply) {
        return {frame(ply).continuation, frame(ply - 1).continuation, frame(ply - 3).continuation};
    }
    [[nodiscard]] const Position& position() const { return path_->position(); }
    [[nodiscard]] const AttackMap& attacks() { return evaluator_.attacks().of(position()); }
    [[nodiscard]] MovePicker picker_at(int ply, Move tt_move = {}, Move killer = {}) {
        return {{position(), evaluator_.attacks(), history_, continuations(ply), policy_, *table_},
                tt_move,
                killer};
    }

    SharedSearch* shared_ = nullptr;
    TranspositionTable* table_ = nullptr;
    Techniques uses_;
    Skill skill_;
    NodeCounter counter_;
    std::optional<Path> path_;
    std::vector<RootMove> root_moves_;
    MateScout scout_;
    EndgameOracle oracle_;
    /// What the tablebases say of the root, if it is exact.
    std::optional<Score> known_score_;
    int root_depth_ = 0;
    int selective_depth_ = 0;
    /// No null move is tried before this ply, while one is being verified.
    int null_moves_from_ = 0;

    std::array<Frame, kFramesBeforeRoot + kMaxPly + 3> frames_{};
    PvTable pv_;
    Evaluator evaluator_;
    PolicyReader policy_{built_in_policy()};
    MoveHistory history_;
    CorrectionHistory correction_history_;
};

}  // namespace chuhe
