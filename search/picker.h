#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "bitboard/position.h"
#include "eval/piece_values.h"
#include "search/histories.h"
#include "support/simd.h"

namespace chuhe {

/// Moves with scores, handed out best first. Most nodes take only a few, so nothing is sorted.
class RankedMoves {
public:
    /// Calls `fill(add)`, which calls `add(move, score)` for each move.
    template <class Fill>
    [[gnu::always_inline]] void assign(Fill fill) {
        std::size_t size = 0;
        fill([&](Move move, int score) {
            moves_[size] = move;
            ranks_[size] = (score * kIndexRange) + static_cast<int>(size);
            ++size;
        });
        Ranks(kTaken).store_unaligned(&ranks_[size]);
        size_ = left_ = size;
    }

    template <class Rate>
    void assign(const MoveList& moves, Rate rate) {
        assign([&](auto add) {
            for (const Move move : moves) {
                add(move, rate(move));
            }
        });
    }

    /// `Move{}` when none is left.
    [[nodiscard]] Move take_best() {
        if (left_ == 0) {
            return Move{};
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
        return moves_[index];
    }

private:
    using Ranks = simd::Int32s;

    /// So few are quicker to scan one by one than to load just after they were stored.
    static constexpr std::size_t kFew = 4;
    static constexpr int kIndexRange = 128;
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
/// the TT move, good captures by SEE, the killer, quiet moves by their history, and bad captures.
class MovePicker {
public:
    /// `tt_move` is legal or `Move{}`. `killer` may be anything.
    MovePicker(const Position& position, const MoveHistory& history, Continuations context,
               Move tt_move, Move killer)
        : position_{position},
          history_{history},
          context_{context},
          tt_move_{tt_move},
          killer_{killer} {}

    /// `Move{}` when none is left.
    [[nodiscard]] Move next();

    /// From now on, yields captures only.
    void skip_quiets() { skips_quiets_ = true; }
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

    void rank_captures();
    void rank_quiets();

    const Position& position_;
    const MoveHistory& history_;
    Continuations context_;
    Move tt_move_;
    Move killer_;
    Stage stage_ = Stage::TtMove;
    bool skips_quiets_ = false;
    bool skips_bad_captures_ = false;
    std::size_t next_bad_capture_ = 0;
    MoveList bad_captures_;
    RankedMoves ranked_;
};

}  // namespace chuhe
