#pragma once

#include <string>

#include "engine/notation/notation.h"
#include "records/game_tree.h"
#include "records/plot/plot.h"
#include "records/review/review.h"

namespace chuhe {

/// A picture of Red's winning chances through a game, with its faults marked. Further games go
/// below the first.
class Chart {
public:
    /// `notation` is for the moves named in tooltips.
    void add(const GameTree& game, const Review& review, Notation notation = Notation::Iccs);

    /// A whole SVG document.
    [[nodiscard]] std::string svg() const;

private:
    plot::Svg svg_;
    int panels_ = 0;
};

}  // namespace chuhe
