// What a search thread learns as it goes: which moves tend to be good, and how the static
// evaluation tends to be wrong.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>

#include "bitboard/placement.h"
#include "bitboard/position.h"

namespace chuhe {

/// A running score. It moves less the nearer it is to its limit, and so favours recent results.
template <int Limit>
class Tally {
public:
    [[nodiscard]] int value() const { return value_; }
    void add(int bonus) {
        value_ = static_cast<std::int16_t>(value_ + bonus - (value_ * std::abs(bonus) / Limit));
    }

private:
    std::int16_t value_ = 0;
};

using MoveTally = Tally<16384>;
/// Scores for each piece arriving on each point.
using ArrivalScores = std::array<MoveTally, Placement::kCount>;
/// The scores that follow from the last move, and from the mover's own move before that.
using Continuations = std::array<ArrivalScores*, 2>;

class MoveHistory {
public:
    /// The scores of moves that come after `piece` has gone to `to`.
    [[nodiscard]] ArrivalScores& after(Piece piece, Square to) {
        return continuations_[Placement{piece, to}.index()];
    }
    /// The scores of moves that come after a pass, or before the root.
    [[nodiscard]] ArrivalScores& after_nothing() { return continuations_.back(); }

    [[nodiscard]] int quiet(const Position& position, Move move, Continuations context) const {
        const std::size_t arrival = arrival_of(position, move);
        return paths_[index_of(position.side_to_move())][move.from()][move.to()].value() +
               (*context[0])[arrival].value() + (*context[1])[arrival].value();
    }
    void reward_quiet(const Position& position, Move move, Continuations context, int bonus) {
        paths_[index_of(position.side_to_move())][move.from()][move.to()].add(bonus);
        for (ArrivalScores* const scores : context) {
            (*scores)[arrival_of(position, move)].add(bonus);
        }
    }
    /// For a quiet move that has been made.
    void reward_made(Change change, int bonus) {
        paths_[index_of(change.mover.colour())][change.move.from()][change.move.to()].add(bonus);
    }

    [[nodiscard]] int capture(const Position& position, Move move) const {
        return captures_[victim_of(position, move)][arrival_of(position, move)].value();
    }
    void reward_capture(const Position& position, Move move, int bonus) {
        captures_[victim_of(position, move)][arrival_of(position, move)].add(bonus);
    }

private:
    static std::size_t arrival_of(const Position& position, Move move) {
        return Placement{position.at(move.from()), move.to()}.index();
    }
    static std::size_t victim_of(const Position& position, Move move) {
        return index_of(position.at(move.to()).type());
    }

    std::array<BySquare<BySquare<MoveTally>>, 2> paths_{};
    std::array<ArrivalScores, Placement::kCount + 1> continuations_{};
    std::array<ArrivalScores, kPieceTypeIndices> captures_{};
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
        static constexpr std::array<std::uint8_t, Piece::kIndices> kShifts{
            0, 16, 16, 16, 32, 32, 32, 0, 0, 16, 16, 16, 48, 48, 48, 0};
        key_ ^= (key_of(piece, square) & 0xFFFF) << kShifts[piece.index()];
    }

    Key key_ = 0;
};

/// How far searches have ended from the static evaluation in positions with a like structure.
class CorrectionHistory {
public:
    /// The sum of the parts' scores, each of which runs to 1024 either way.
    [[nodiscard]] int total(Colour side, StructureKey key) const {
        int sum = 0;
#pragma GCC unroll 4
        for (std::size_t part = 0; part < StructureKey::kParts; ++part) {
            sum += errors_[index_of(side)][part][key.part(part) % kSize].value();
        }
        return sum;
    }

    void learn(Colour side, StructureKey key, int error, int depth) {
        const int bonus = std::clamp(error * depth / 4, -kLimit / 4, kLimit / 4);
        for (std::size_t part = 0; part < StructureKey::kParts; ++part) {
            errors_[index_of(side)][part][key.part(part) % kSize].add(bonus);
        }
    }

private:
    static constexpr int kLimit = 1024;
    static constexpr std::size_t kSize = 4096;

    std::array<std::array<std::array<Tally<kLimit>, kSize>, StructureKey::kParts>, 2> errors_{};
};

}  // namespace chuhe
