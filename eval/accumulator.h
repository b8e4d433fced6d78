// The sum of the rows of the pieces in play. Both evaluations are built on it.
#pragma once

#include <array>
#include <cassert>
#include <cstddef>

#include "bitboard/placement.h"
#include "bitboard/position.h"
#include "eval/row.h"
#include "eval/score.h"

namespace chuhe {

/// A row for each piece on each point that it can reach, as Red sees the board.
template <std::size_t Width>
struct Weights {
    Row<Width> bias;
    std::array<Row<Width>, Placement::kCount> rows;

    /// A side's own pieces take Red's rows, on the board turned to put them at Red's end.
    [[nodiscard]] const Row<Width>& row(Colour perspective, Piece piece, Square square) const {
        const Placement placement{piece, square};
        return rows[(perspective == Colour::Red ? placement : placement.flipped()).index()];
    }
};

/// The sums as Red sees the board and, if `Perspectives` is 2, as Black does.
template <std::size_t Width, std::size_t Perspectives>
struct Accumulator {
    std::array<Row<Width>, Perspectives> perspectives;

    template <class Kernel = SimdKernel>
    void refresh(const Weights<Width>& weights, const Setup& setup) {
        for (std::size_t perspective = 0; perspective < Perspectives; ++perspective) {
            perspectives[perspective] = weights.bias;
            for (const Square square : kSquares) {
                if (const Piece piece = setup.board[square]) {
                    Kernel::update(perspectives[perspective], perspectives[perspective],
                                   weights.row(kColours[perspective], piece, square));
                }
            }
        }
    }

    /// Becomes `before` with one move made.
    template <class Kernel = SimdKernel>
    void advance(const Weights<Width>& weights, const Accumulator& before, Change change) {
        for (std::size_t perspective = 0; perspective < Perspectives; ++perspective) {
            const Colour side = kColours[perspective];
            const Row<Width>& added = weights.row(side, change.mover, change.move.to());
            const Row<Width>& removed = weights.row(side, change.mover, change.move.from());
            if (change.captured) {
                Kernel::update(perspectives[perspective], before.perspectives[perspective], added,
                               removed, weights.row(side, change.captured, change.move.to()));
            } else {
                Kernel::update(perspectives[perspective], before.perspectives[perspective], added,
                               removed);
            }
        }
    }

    bool operator==(const Accumulator&) const = default;
};

/// An accumulator for each ply of the line being searched. Moves are only noted when they are made,
/// and added up when a sum is asked for, since many nodes are left without an evaluation.
template <std::size_t Width, std::size_t Perspectives>
class AccumulatorStack {
public:
    /// `weights` must outlive the use of the stack.
    void reset(const Weights<Width>& weights, const Position& position) {
        weights_ = &weights;
        size_ = summed_ = 0;
        sums_[0].refresh(weights, position.setup());
    }

    void push(Change change) {
        assert(size_ < changes_.size());
        changes_[size_++] = change;
    }

    void pop() { summed_ = std::min(summed_, --size_); }

    [[nodiscard]] const Accumulator<Width, Perspectives>& current() {
        for (; summed_ < size_; ++summed_) {
            sums_[summed_ + 1].advance(*weights_, sums_[summed_], changes_[summed_]);
        }
        return sums_[size_];
    }

private:
    const Weights<Width>* weights_ = nullptr;
    std::size_t size_ = 0;
    /// `sums_` is right up to and including this ply.
    std::size_t summed_ = 0;
    std::array<Change, kMaxPly> changes_{};
    std::array<Accumulator<Width, Perspectives>, kMaxPly + 1> sums_;
};

}  // namespace chuhe
