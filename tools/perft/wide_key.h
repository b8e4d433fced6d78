#pragma once

#include "bitboard/position.h"

namespace chuhe::deep_perft {

/// Two independent hashes of one position.
struct WideKey {
    /// Picks a bucket of the table.
    Key place = 0;
    /// Is kept there whole.
    Key check = 0;

    /// A position and its mirror image have the same counts, so both get the lesser of their keys.
    /// It is worked out afresh each time, which is nothing beside the subtree that it stands for.
    [[nodiscard]] static WideKey of(const Position& position);

    bool operator==(const WideKey&) const = default;
};

}  // namespace chuhe::deep_perft
