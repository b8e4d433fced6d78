#include "tools/perft/plan.h"

#include <algorithm>
#include <string>
#include <tuple>

#include "bitboard/fen.h"
#include "bitboard/movegen.h"
#include "bitboard/perft.h"
#include "support/refuse.h"
#include "support/text.h"
#include "support/values.h"
#include "tools/perft/overflow.h"

namespace chuhe::deep_perft {
namespace {

/// Folders hold subtrees by number, so any change to the cut needs a new version.
constexpr const char* kCutVersion = "1";

}  // namespace

std::vector<Move> sorted_moves(const Position& position) {
    const MoveList legal = legal_moves(position);
    std::vector<Move> moves{legal.begin(), legal.end()};
    std::ranges::sort(moves, {}, [](Move move) {
        return std::tuple{move.from().file(), move.from().rank(), move.to().file(),
                          move.to().rank()};
    });
    return moves;
}

Plan::Plan(const Position& root, int depth, bool stats, Cut cut)
    : root_{root}, depth_{depth}, stats_{stats}, cut_{cut} {
    refuse_hopeless_count(root, depth);
    while (is_too_coarse()) {
        cut_one_ply_deeper();
    }
}

Plan Plan::of(const jobs::Job& job) {
    if (job.setting("cut") != kCutVersion) {
        refuse("the folder's subtrees are cut by version {}, and this program cuts by version {}",
               in_quotes(job.setting("cut")), kCutVersion);
    }
    return {
        parse_fen(job.setting("position")).position,
        read_whole(job.setting("depth"), 0, kMaxPerftDepth, "the depth in the folder's manifest"),
        job.setting("stats") == "yes"};
}

jobs::Job Plan::job() const {
    assert(cut_ == Cut::Stored);
    return {.kind = kJobKind,
            .settings = {{"cut", kCutVersion},
                         {"depth", std::to_string(depth_)},
                         {"position", to_fen(root_)},
                         {"stats", stats_ ? "yes" : "no"}}};
}

bool Plan::is_too_coarse() const {
    // Dividing needs the first ply, threads need enough subtrees to finish together, and an
    // interrupted run loses the subtrees in hand, which should not be hours of work.
    const int left = subtree_depth();
    const int shallowest = cut_ == Cut::Stored ? 3 : kSlicedPlies;
    return (left > 0 && plies_ == 0 && cut_ != Cut::Fastest) ||
           (left > shallowest && size_ < 1000) || (left > 6 && size_ < 20'000);
}

void Plan::cut_one_ply_deeper() {
    std::vector<Move> longer;
    for (std::size_t subtree = 0; subtree < size_; ++subtree) {
        const std::span<const Move> start = line(subtree);
        Position position = root_;
        for (const Move move : start) {
            position.make(move);
        }
        for (const Move move : sorted_moves(position)) {
            longer.insert(longer.end(), start.begin(), start.end());
            longer.push_back(move);
        }
    }
    lines_ = std::move(longer);
    size_ = lines_.size() / ++plies_;
}

}  // namespace chuhe::deep_perft
