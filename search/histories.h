// What a search thread learns as it goes: which moves tend to be good, and how the static
// evaluation tends to be wrong.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <span>

#include "bitboard/placement.h"
#include "bitboard/position.h"
#include "search/parameters.h"
#include "support/prefetch.h"

namespace chuhe {

/// A score with history gravity: it moves less the nearer its limit, and so favours recent results.
template <int Limit>
class HistoryEntry {
public:
    [[nodiscard]] int value() const { return value_; }
    void add(int bonus) {
        bonus = std::clamp(bonus, -Limit, Limit);
        value_ = static_cast<std::int16_t>(value_ + bonus - (value_ * std::abs(bonus) / Limit));
    }

private:
    std::int16_t value_ = 0;
};

using MoveHistoryEntry = HistoryEntry<16384>;
/// Scores for each piece arriving on each point.
using PieceToHistory = std::array<MoveHistoryEntry, Placement::kCount>;
/// The continuation histories of the moves one, two and four plies back.
using Continuations = std::array<PieceToHistory*, 3>;

/// A quiet move is scored by butterfly history, which goes by its two points, and by continuation
/// history, which goes by the moves before it. Capture history goes by piece, point and victim.
class MoveHistory {
public:
    /// The scores of moves that come after `piece` has gone to `to`.
    [[nodiscard]] PieceToHistory& after(Piece piece, Square to) {
        return continuation_history_[Placement{piece, to}.index()];
    }
    /// The scores of moves that come after a pass, or before the root.
    [[nodiscard]] PieceToHistory& after_nothing() { return continuation_history_.back(); }

    [[nodiscard]] int quiet(const Position& position, Move move, Continuations context) const {
        return quiet(position.at(move.from()), move.from(), move.to(), context);
    }
    [[nodiscard]] int quiet(Piece mover, Square from, Square to, Continuations context) const {
        const std::size_t piece_to = Placement{mover, to}.index();
        return ((butterfly_[index_of(mover.colour())][from][to].value() * param::butterfly_weight) +
                ((*context[0])[piece_to].value() * param::countermove_weight) +
                ((*context[1])[piece_to].value() * param::follow_up_weight) +
                ((*context[2])[piece_to].value() * param::distant_weight)) >>
               4;
    }
    /// A node's quiet moves would otherwise wait for these scores one after another.
    static void prefetch(Colour side, Continuations context) {
        for (const PieceToHistory* const scores : context) {
            prefetch_all(std::span{*scores}.subspan(index_of(side) * Placement::kPerSide,
                                                    Placement::kPerSide));
        }
    }
    /// These two take a Change, so they serve both before the move is made and after.
    void reward_butterfly(Change change, int bonus) {
        butterfly_[index_of(change.mover.colour())][change.move.from()][change.move.to()].add(
            bonus);
    }
    static void reward_continuations(Change change, Continuations context, int bonus) {
        for (PieceToHistory* const scores : context) {
            (*scores)[Placement{change.mover, change.move.to()}.index()].add(bonus);
        }
    }

    [[nodiscard]] int capture(const Position& position, Move move) const {
        return capture_history_[victim_of(position, move)][piece_to_of(position, move)].value();
    }
    void reward_capture(const Position& position, Move move, int bonus) {
        capture_history_[victim_of(position, move)][piece_to_of(position, move)].add(bonus);
    }

private:
    static std::size_t piece_to_of(const Position& position, Move move) {
        return Placement{position.at(move.from()), move.to()}.index();
    }
    static std::size_t victim_of(const Position& position, Move move) {
        return index_of(position.at(move.to()).type());
    }

    std::array<BySquare<BySquare<MoveHistoryEntry>>, 2> butterfly_{};
    std::array<PieceToHistory, Placement::kCount + 1> continuation_history_{};
    std::array<PieceToHistory, kPieceTypeIndices> capture_history_{};
};

/// Four 16-bit hashes in one word, each of a part of the position: the soldiers, the guards and
/// generals, Red's major pieces, and Black's.
class StructureKey {
public:
    static constexpr std::size_t kParts = 4;

    StructureKey() = default;
    explicit StructureKey(const Position& position) {
        position.occupied().for_each([&](Square square) { toggle(position.at(square), square); });
    }

    [[nodiscard]] StructureKey after(Change change) const {
        StructureKey next = *this;
        next.toggle(change.mover, change.move.from());
        next.toggle(change.mover, change.move.to());
        next.toggle(change.captured, change.move.to());
        return next;
    }

    [[nodiscard]] std::size_t part(std::size_t index) const {
        return (key_ >> (16 * index)) & 0xFFFF;
    }

private:
    void toggle(Piece piece, Square square) {
        // Where the piece's part starts in the word, by Piece::index().
        static constexpr std::array<std::uint8_t, Piece::kIndices> kShifts{
            0, 16, 16, 16, 32, 32, 32, 0, 0, 16, 16, 16, 48, 48, 48, 0};
        key_ ^= (key_of(piece, square) & 0xFFFF) << kShifts[piece.index()];
    }

    Key key_ = 0;
};

/// Correction history: how far searches have ended from the static evaluation in positions with a
/// like structure.
class CorrectionHistory {
public:
    /// The sum of the parts' scores, each of which runs to 1024 either way.
    [[nodiscard]] int total(Colour side, StructureKey key) const {
        int sum = 0;
#pragma GCC unroll 4
        for (std::size_t part = 0; part < StructureKey::kParts; ++part) {
            sum += entries_[index_of(side)][part][key.part(part) % kSize].value();
        }
        return sum;
    }

    void prefetch(Colour side, StructureKey key) const {
#pragma GCC unroll 4
        for (std::size_t part = 0; part < StructureKey::kParts; ++part) {
            prefetch_line(&entries_[index_of(side)][part][key.part(part) % kSize]);
        }
    }

    void learn(Colour side, StructureKey key, int error, int depth) {
        // A deeper search is better evidence, but no one result moves a score by over a quarter.
        const int bonus = std::clamp(error * depth / 4, -kLimit / 4, kLimit / 4);
        for (std::size_t part = 0; part < StructureKey::kParts; ++part) {
            entries_[index_of(side)][part][key.part(part) % kSize].add(bonus);
        }
    }

private:
    static constexpr int kLimit = 1024;
    static constexpr std::size_t kSize = 4096;

    std::array<std::array<std::array<HistoryEntry<kLimit>, kSize>, StructureKey::kParts>, 2>
        entries_{};
};

}  // namespace chuhe
