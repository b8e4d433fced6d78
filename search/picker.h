#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "bitboard/position.h"
#include "eval/piece_values.h"
#include "search/histories.h"

namespace chuhe {

/// Moves with scores, handed out best first. Most nodes take only a few, so nothing is sorted.
class RankedMoves {
public:
    template <class Rate>
    void assign(const MoveList& moves, Rate rate) {
        padded_size_ = (moves.size() + kBlock - 1) / kBlock * kBlock;
        if (!moves.empty()) {
            std::fill_n(&ranks_[padded_size_ - kBlock], kBlock, kTaken);
        }
        for (std::size_t index = 0; index < moves.size(); ++index) {
            moves_[index] = moves[index];
            ranks_[index] = (rate(moves[index]) * kIndexRange) + static_cast<int>(index);
        }
    }

    /// `Move{}` when none is left.
    [[nodiscard]] Move take_best() {
        // With the index in a rank's low bits and whole blocks to scan, this is a vector maximum.
        std::int32_t best = kTaken;
        for (std::size_t index = 0; index < padded_size_ / kBlock * kBlock; ++index) {
            best = std::max(best, ranks_[index]);
        }
        if (best == kTaken) {
            return Move{};
        }
        const auto index = static_cast<std::size_t>(best & (kIndexRange - 1));
        ranks_[index] = kTaken;
        return moves_[index];
    }

private:
    static constexpr std::size_t kBlock = 8;
    static constexpr int kIndexRange = 128;
    static constexpr std::int32_t kTaken = INT32_MIN;
    static_assert(MoveList::kCapacity % kBlock == 0 && MoveList::kCapacity <= kIndexRange);

    std::size_t padded_size_ = 0;
    std::array<Move, MoveList::kCapacity> moves_;
    std::array<std::int32_t, MoveList::kCapacity> ranks_;
};

/// Orders captures by victim, then by how they have fared, then by attacker.
[[nodiscard]] inline int capture_rank(const Position& position, const MoveHistory& history,
                                      Move move) {
    return (32 * value_of(position.at(move.to()).type())) -
           value_of(position.at(move.from()).type()) + (history.capture(position, move) / 4);
}

/// Yields each legal move once, likeliest first, and generates a group only when it is reached:
/// the table's move, captures that do not lose material, the killer, quiet moves by their history,
/// and losing captures.
class MovePicker {
public:
    /// `table_move` is legal or `Move{}`. `killer` may be anything.
    MovePicker(const Position& position, const MoveHistory& history, Continuations context,
               Move table_move, Move killer)
        : position_{position},
          history_{history},
          context_{context},
          table_move_{table_move},
          killer_{killer} {}

    /// `Move{}` when none is left.
    [[nodiscard]] Move next();

    /// From now on, yields captures only.
    void skip_quiets() { skips_quiets_ = true; }
    /// Yields only the table's move and the captures that do not lose material.
    void keep_to_good_captures() { skips_quiets_ = skips_bad_captures_ = true; }

private:
    enum class Stage : std::uint8_t {
        TableMove,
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
    Move table_move_;
    Move killer_;
    Stage stage_ = Stage::TableMove;
    bool skips_quiets_ = false;
    bool skips_bad_captures_ = false;
    std::size_t next_bad_capture_ = 0;
    MoveList bad_captures_;
    RankedMoves ranked_;
};

}  // namespace chuhe
