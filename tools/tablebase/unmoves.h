// Moves taken back, without captures. None is tested for legality: a move is legal if the position
// after it is, and an origin that is no legal position has an entry that says so.
#pragma once

#include <cstddef>
#include <vector>

#include "tools/tablebase/rows.h"

namespace chuhe::tablebase {

/// A move of a general or a guard, which is its own way back.
struct CampStep {
    Camps::Number camp = 0;
    /// An elephant's eye, where an attacker would block it.
    Word eye = 0;
};

/// A move that leads from another row into this one, for each camp of Red's alike.
struct RowStep {
    std::size_t row = 0;
    /// The camps that stand on any of these points block it.
    Word path = 0;
    /// Whether that row holds the mirror images.
    bool is_mirrored = false;
};

class Unmoves {
public:
    /// `layout` must outlive this.
    explicit Unmoves(const Layout& layout);

    [[nodiscard]] const std::vector<CampStep>& of_red_camp(std::size_t camp) const {
        return steps_[index_of(Colour::Red)][camp];
    }
    /// These replace what `steps` holds.
    void of_attackers(const Row& row, std::vector<RowStep>& steps) const;
    void of_defence(const Row& row, std::vector<RowStep>& steps) const;

private:
    const Layout& layout_;
    std::array<std::vector<std::vector<CampStep>>, 2> steps_;
};

[[nodiscard]] inline Bitboard points_of(const Attackers& attackers) {
    return attackers[0] | attackers[1] | attackers[2] | attackers[3];
}

}  // namespace chuhe::tablebase
