#pragma once

#include <array>
#include <cstddef>

#include "search/tablebase/camps.h"
#include "search/tablebase/material.h"

namespace chuhe::tablebase {

/// The points of Red's attackers, for each of kAttackerTypes.
using Attackers = std::array<Bitboard, kAttackerTypes.size()>;

[[nodiscard]] Attackers mirrored(const Attackers& attackers);

/// Numbers the positions of one set. From the slowest to the fastest, an index goes by
///
///     the side to move, the defence (Black's upright camp), the attackers, and Red's camp.
///
/// The entries that differ in Red's camp alone are a row. Mirroring folds only the defence, so
/// where that is symmetric a position and its image both have an entry. Some entries are no
/// position at all: two pieces share a point, or the side that has just moved is in check.
class Layout {
public:
    explicit Layout(const Material& material);

    [[nodiscard]] const Material& material() const { return material_; }
    [[nodiscard]] const Camps& camps(Colour side) const { return *camps_[index_of(side)]; }

    [[nodiscard]] std::size_t defences() const { return camps(Colour::Black).upright_size(); }
    [[nodiscard]] std::size_t formations() const { return formations_; }
    /// For each side to move.
    [[nodiscard]] std::size_t rows() const { return defences() * formations_; }
    [[nodiscard]] std::size_t row_size() const { return camps(Colour::Red).size(); }
    [[nodiscard]] std::size_t size() const { return 2 * rows() * row_size(); }

    /// A formation is the number of a way to place the attackers. Like pieces are not told apart.
    [[nodiscard]] std::size_t formation_of(const Attackers& attackers) const;
    [[nodiscard]] Attackers attackers_in(std::size_t formation) const;

    [[nodiscard]] std::size_t row_of(Colour mover, std::size_t defence,
                                     std::size_t formation) const {
        return (index_of(mover) * rows()) + (defence * formations_) + formation;
    }
    /// `position` has this material, with `armed` in Red's part.
    [[nodiscard]] std::size_t entry_of(const Position& position, Colour armed) const;

private:
    Material material_;
    std::array<const Camps*, 2> camps_{};
    /// For each of kAttackerTypes.
    std::array<std::size_t, kAttackerTypes.size()> placements_{};
    std::size_t formations_ = 1;
};

}  // namespace chuhe::tablebase
