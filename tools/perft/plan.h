#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "bitboard/position.h"
#include "tools/jobs/work_folder.h"

namespace chuhe::deep_perft {

/// The legal moves in the order of their ICCS, which no change to the generator disturbs.
[[nodiscard]] std::vector<Move> sorted_moves(const Position& position);

/// A count cut into numbered subtrees, each at the end of a line of the same length. Threads and
/// shards share them out, and a work folder keeps them. The cut depends on nothing but the position
/// and the depth.
class Plan {
public:
    static constexpr const char* kJobKind = "perft";

    enum class Cut : std::uint8_t {
        /// Work folders hold subtrees by number, so this cut is part of their format.
        Stored,
        /// Subtrees keep the four plies that fill the counter's lanes, but each first move is
        /// apart.
        Divided,
        /// The same for a caller that wants only the total, so a shallow count stays whole.
        Fastest
    };

    /// Throws InputError for a count that is sure to overflow.
    Plan(const Position& root, int depth, bool stats, Cut cut = Cut::Stored);

    /// Throws InputError if the job is not one that job() gives.
    [[nodiscard]] static Plan of(const jobs::Job& job);
    /// The cut must be Cut::Stored.
    [[nodiscard]] jobs::Job job() const;

    [[nodiscard]] const Position& root() const { return root_; }
    [[nodiscard]] int depth() const { return depth_; }
    [[nodiscard]] bool stats() const { return stats_; }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] int subtree_depth() const { return depth_ - static_cast<int>(plies_); }
    /// The moves from the root to a subtree. There are none if the count is not cut.
    [[nodiscard]] std::span<const Move> line(std::size_t subtree) const {
        return std::span{lines_}.subspan(subtree * plies_, plies_);
    }

private:
    [[nodiscard]] bool is_too_coarse() const;
    void cut_one_ply_deeper();

    Position root_;
    int depth_;
    bool stats_;
    Cut cut_;
    std::size_t size_ = 1;
    std::size_t plies_ = 0;
    /// All the lines, end to end.
    std::vector<Move> lines_;
};

}  // namespace chuhe::deep_perft
