#include "bitboard/repetition.h"

#include <algorithm>

namespace chuhe {

std::optional<Colour> repetition_loser(const Position& position, std::span<const Ply> window) {
    const auto always_checks = [window](Colour side) {
        return std::ranges::all_of(window, [side](const Ply& ply) {
            return ply.change.mover.colour() != side || ply.gave_check;
        });
    };
    const Colour us = position.side_to_move();
    if (always_checks(us) == always_checks(opposite(us))) {
        return std::nullopt;
    }
    return always_checks(us) ? us : opposite(us);
}

}  // namespace chuhe
