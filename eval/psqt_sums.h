// The accumulator of the hand-written evaluation: the sum of the rows of the pieces in play.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "bitboard/placement.h"
#include "bitboard/position.h"
#include "eval/row.h"

namespace chuhe::psqt {

inline constexpr std::size_t kLanesPerSide = 8;
/// Red's lanes and then Black's, so one perspective is enough.
inline constexpr std::size_t kWidth = 2 * kLanesPerSide;

/// A row for each piece on each point that it can reach.
using Weights = std::array<Row<kWidth>, Placement::kCount>;

struct Sums {
    Row<kWidth> row{};

    template <class Kernel>
    void refresh(const Weights& weights, const Position& position) {
        row = {};
        for (const Square square : position.occupied()) {
            Kernel::update(row, row, weights[Placement{position.at(square), square}.index()]);
        }
    }

    /// Becomes `before` with one move made.
    template <class Kernel>
    void advance(const Weights& weights, const Sums& before, Change change) {
        const auto row_of = [&weights](Piece piece, Square square) -> const Row<kWidth>& {
            return weights[Placement{piece, square}.index()];
        };
        const Row<kWidth>& added = row_of(change.mover, change.move.to());
        const Row<kWidth>& removed = row_of(change.mover, change.move.from());
        if (change.captured) {
            Kernel::update(row, before.row, added, removed,
                           row_of(change.captured, change.move.to()));
        } else {
            Kernel::update(row, before.row, added, removed);
        }
    }

    bool operator==(const Sums&) const = default;
};

}  // namespace chuhe::psqt
