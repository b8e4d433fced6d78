#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "bitboard/position.h"
#include "eval/piece_values.h"
#include "eval/policy.h"
#include "search/histories.h"
#include "search/see.h"
#include "search/table.h"
#include "support/simd.h"

namespace chuhe {

struct ScoredMove {
    Move move{};
    int score = 0;
};

/// Moves with scores, handed out best first. Most nodes take only a few, so nothing is sorted: each
/// call scans for the best rank below the last one. A rank is a score with the move's index in its
/// low bits, so no two are equal, and a plain maximum finds the move too.
class RankedMoves {
public:
    /// `fill(add)` calls `add(move, score)` for each move. A score is less than 2^22 either way.
    [[gnu::always_inline]] void assign(auto fill) {
        std::size_t size = 0;
        fill([&](Move move, int score) {
            moves_[size] = move;
            ranks_[size] = (score * kIndexRange) + static_cast<int>(size);
            ++size;
        });
        Ranks(kPadding).store_unaligned(&ranks_[size]);
        size_ = left_ = size;
        last_ = -kPadding;
    }
    [[gnu::always_inline]] void assign(const MoveList& moves, auto rate) {
        assign([&](auto add) __attribute__((always_inline)) {
            for (const Move move : moves) {
                add(move, rate(move));
            }
        });
    }

    /// No move when none is left.
    [[nodiscard]] ScoredMove take_best() {
        if (left_ == 0) {
            return {};
        }
        --left_;
        // Adding `lift` takes the ranks that were handed out past the largest integer, and they
        // wrap round to the bottom. Striking them out in memory would stall the next vector load.
        const std::int64_t lift = (std::int64_t{1} << 31) - last_;
        std::int32_t best = INT32_MIN;
        if (size_ <= kFew) {
#pragma GCC unroll 4
            for (std::size_t index = 0; index < kFew; ++index) {
                best = std::max(best, static_cast<std::int32_t>(ranks_[index] + lift));
            }
        } else {
            const Ranks lifts(static_cast<std::int32_t>(lift));
            Ranks bests(best);
            for (std::size_t index = 0; index < size_; index += Ranks::size) {
                bests = xsimd::max(bests, Ranks::load_unaligned(&ranks_[index]) + lifts);
            }
            best = simd::largest_lane(bests);
        }
        last_ = static_cast<std::int32_t>(best - lift);
        return {moves_[static_cast<std::size_t>(last_ & (kIndexRange - 1))], last_ >> kIndexBits};
    }

private:
    using Ranks = simd::Int32s;

    /// So few are quicker to scan one by one than to load just after they were stored.
    static constexpr std::size_t kFew = 4;
    static constexpr int kIndexBits = 7;
    static constexpr int kIndexRange = 1 << kIndexBits;
    /// Below every rank. A vector's worth follows the last.
    static constexpr std::int32_t kPadding = -(1 << 30);
    static_assert(MoveList::kCapacity <= kIndexRange && kFew <= Ranks::size);

    std::size_t size_ = 0;
    std::size_t left_ = 0;
    std::int32_t last_ = 0;
    std::array<Move, MoveList::kCapacity> moves_;
    std::array<std::int32_t, MoveList::kCapacity + Ranks::size> ranks_;
};

/// MVV-LVA with capture history: by victim, then by how the capture has fared, then by attacker.
[[nodiscard]] inline int capture_rank(const Position& position, const MoveHistory& history,
                                      Move move) {
    constexpr int kVictimWeight = 32;
    constexpr int kHistoryPerPoint = 4;
    return (kVictimWeight * value_of(position.at(move.to()).type())) -
           value_of(position.at(move.from()).type()) +
           (history.capture(position, move) / kHistoryPerPoint);
}

/// Staged move generation. It yields each legal move once, likeliest first, and generates a group
/// only when it is reached: the TT move, good captures by SEE, the killer, quiet moves by the
/// policy and their history, and bad captures.
///
/// It also prefetches the TT entry of each move that it is about to yield, since it is the first to
/// know them, and an entry takes about as long to arrive as a node does to search.
class MovePicker {
public:
    /// What it consults. `attacks` has followed the line to `position`.
    struct Sources {
        const Position& position;
        AttackMapStack& attacks;
        const MoveHistory& history;
        Continuations context;
        PolicyReader& policy;
        const TranspositionTable& table;
    };

    /// `tt_move` is legal or `Move{}`. `killer` comes from another position, and need not be legal.
    MovePicker(const Sources& sources, Move tt_move, Move killer)
        : node_{sources}, tt_move_{tt_move}, killer_{killer} {}

    /// `Move{}` when none is left.
    [[nodiscard]] Move next();

    /// How promising the last move is, on the scale of the histories. Not known for the TT move.
    [[nodiscard]] int merit() const { return merit_; }
    /// Whether the last move is one of the quiet ones, which come in the order of their merit.
    [[nodiscard]] bool is_among_quiets() const { return stage_ == Stage::Quiets; }
    /// Whether the last move loses more than `points` by SEE. Often that is known already.
    [[nodiscard]] bool loses_more_than(Move move, int points) const {
        return unsafe_points_.contains(move.to()) &&
               !see_at_least(node_.position, attacks(), move, -points);
    }

    /// From now on, yields captures only.
    void skip_quiets() { skips_quiets_ = true; }
    /// Of the quiet moves, yields only the TT move and those that look like checks.
    void keep_quiets_to_checks() {
        killer_ = Move{};
        quiets_ = Quiets::OnlyChecks;
    }
    /// Ranks the quiet moves by their history alone.
    void skip_policy() { quiets_ = Quiets::ByHistory; }
    /// Yields only the TT move and the captures that do not lose material.
    void keep_to_good_captures() { skips_quiets_ = skips_bad_captures_ = true; }

private:
    enum class Stage : std::uint8_t {
        TtMove,
        RankCaptures,
        GoodCaptures,
        Killer,
        RankQuiets,
        Quiets,
        BadCaptures
    };
    enum class Quiets : std::uint8_t { ByPolicy, ByHistory, OnlyChecks };

    [[nodiscard]] const AttackMap& attacks() const { return node_.attacks.of(node_.position); }
    void prefetch(Move move) const { node_.table.prefetch(node_.position.key_after(move)); }
    void rank_by_history(const MoveList& moves);
    void rank_captures();
    void rank_quiets();
    void rank_quiet_checks();
    /// Takes the next quiet move a turn early, which gives its TT entry time to arrive.
    void look_ahead() {
        upcoming_ = ranked_.take_best();
        prefetch(upcoming_.move);
    }

    Sources node_;
    Move tt_move_;
    Move killer_;
    Stage stage_ = Stage::TtMove;
    Quiets quiets_ = Quiets::ByPolicy;
    bool skips_quiets_ = false;
    bool skips_bad_captures_ = false;
    int merit_ = 0;
    /// What turns a quiet move's rank into its merit.
    int merit_offset_ = 0;
    /// Where a move of this stage could lose material.
    Bitboard unsafe_points_ = Bitboard::all();
    ScoredMove upcoming_;
    std::size_t next_bad_capture_ = 0;
    MoveList bad_captures_;
    RankedMoves ranked_;
};

}  // namespace chuhe
