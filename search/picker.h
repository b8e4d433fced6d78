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
#include "support/simd.h"

namespace chuhe {

struct ScoredMove {
    Move move{};
    int score = 0;
};

/// Moves with scores, handed out best first. Most nodes take only a few, so nothing is sorted.
class RankedMoves {
public:
    template <class Rate>
    [[gnu::always_inline]] void assign(const MoveList& moves, Rate rate) {
        std::size_t size = 0;
        for (const Move move : moves) {
            moves_[size] = move;
            ranks_[size] = (rate(move) * kIndexRange) + static_cast<int>(size);
            ++size;
        }
        Ranks(kTaken).store_unaligned(&ranks_[size]);
        size_ = left_ = size;
    }

    /// No move when none is left.
    [[nodiscard]] ScoredMove take_best() {
        if (left_ == 0) {
            return {};
        }
        --left_;
        // With the index in a rank's low bits, this is a plain maximum.
        std::int32_t best = ranks_[0];
        if (size_ <= kFew) {
            for (std::size_t index = 1; index < kFew; ++index) {
                best = std::max(best, ranks_[index]);
            }
        } else {
            Ranks bests(kTaken);
            for (std::size_t index = 0; index < size_; index += Ranks::size) {
                bests = xsimd::max(bests, Ranks::load_unaligned(&ranks_[index]));
            }
            best = simd::largest_lane(bests);
        }
        const auto index = static_cast<std::size_t>(best & (kIndexRange - 1));
        ranks_[index] = kTaken;
        return {moves_[index], best >> kIndexBits};
    }

private:
    using Ranks = simd::Int32s;

    /// So few are quicker to scan one by one than to load just after they were stored.
    static constexpr std::size_t kFew = 4;
    static constexpr int kIndexBits = 7;
    static constexpr int kIndexRange = 1 << kIndexBits;
    static constexpr std::int32_t kTaken = INT32_MIN;
    static_assert(MoveList::kCapacity <= kIndexRange && kFew <= Ranks::size);

    std::size_t size_ = 0;
    std::size_t left_ = 0;
    std::array<Move, MoveList::kCapacity> moves_;
    /// A vector's worth of kTaken follows the last.
    std::array<std::int32_t, MoveList::kCapacity + Ranks::size> ranks_;
};

/// MVV-LVA with capture history: by victim, then by how the capture has fared, then by attacker.
[[nodiscard]] inline int capture_rank(const Position& position, const MoveHistory& history,
                                      Move move) {
    return (32 * value_of(position.at(move.to()).type())) -
           value_of(position.at(move.from()).type()) + (history.capture(position, move) / 4);
}

/// Yields each legal move once, likeliest first, and generates a group only when it is reached:
/// the TT move, good captures by SEE, the killer, quiet moves by the policy and their history, and
/// bad captures.
class MovePicker {
public:
    /// `tt_move` is legal or `Move{}`. `killer` may be anything.
    MovePicker(const Position& position, const MoveHistory& history, Continuations context,
               PolicyReader& policy, Move tt_move, Move killer)
        : position_{position},
          history_{history},
          context_{context},
          policy_{policy},
          tt_move_{tt_move},
          killer_{killer} {}

    /// `Move{}` when none is left.
    [[nodiscard]] Move next();

    /// How promising the last move is, on the scale of the histories. Not known for the TT move.
    [[nodiscard]] int merit() const { return merit_; }
    /// Whether the last move is one of the quiet ones, which come in the order of their merit.
    [[nodiscard]] bool is_among_quiets() const { return stage_ == Stage::Quiets; }
    /// Whether the last move loses more than `points` by SEE. Often that is known already.
    [[nodiscard]] bool loses_more_than(Move move, int points) const {
        return unsafe_points_.contains(move.to()) && !see_at_least(position_, move, -points);
    }
    /// The quiet move that will come next, if that is known, so that its TT entry can be fetched.
    [[nodiscard]] Move upcoming() const { return upcoming_.move; }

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

    void rank_by_history(const MoveList& moves);
    void rank_captures();
    void rank_quiets();
    void rank_quiet_checks();

    const Position& position_;
    const MoveHistory& history_;
    Continuations context_;
    PolicyReader& policy_;
    Move tt_move_;
    Move killer_;
    Stage stage_ = Stage::TtMove;
    Quiets quiets_ = Quiets::ByPolicy;
    bool skips_quiets_ = false;
    bool skips_bad_captures_ = false;
    int merit_ = 0;
    /// What turns a quiet move's rank into its merit.
    int merit_offset_ = 0;
    Bitboard unsafe_points_ = Bitboard::all();
    ScoredMove upcoming_;
    std::size_t next_bad_capture_ = 0;
    MoveList bad_captures_;
    RankedMoves ranked_;
};

}  // namespace chuhe
