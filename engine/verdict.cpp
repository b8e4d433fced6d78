#include "engine/verdict.h"

#include <fmt/core.h>

#include <array>

#include "bitboard/material.h"
#include "bitboard/repetition.h"

namespace chuhe {

std::string_view name_of(Result result) {
    constexpr std::array<std::string_view, 4> kNames{"ongoing", "red_wins", "black_wins", "draw"};
    return kNames.at(static_cast<std::size_t>(result));
}

std::string_view name_of(Reason reason) {
    constexpr std::array<std::string_view, 8> kNames{"none",
                                                     "checkmate",
                                                     "stalemate",
                                                     "perpetual check",
                                                     "perpetual chase",
                                                     "repetition",
                                                     "move limit",
                                                     "insufficient material"};
    return kNames.at(static_cast<std::size_t>(reason));
}

Verdict judge(const Position& position, const History& history, const Rules& rules) {
    const Colour mover = position.side_to_move();
    if (count_legal_moves(position) == 0) {
        const Reason reason = history.in_check() ? Reason::Checkmate : Reason::Stalemate;
        return {win_for(opposite(mover)), reason,
                fmt::format("{} wins by {}: {} has no legal move.", name_of(opposite(mover)),
                            name_of(reason), name_of(mover))};
    }
    if (const std::size_t window = history.earlier_occurrences().before_that; window != 0) {
        if (const auto loser = repetition_loser(position, history.last(window))) {
            return {win_for(opposite(*loser)), Reason::PerpetualCheck,
                    fmt::format("{} loses by giving check on every move.", name_of(*loser))};
        }
        return {Result::Draw, Reason::Repetition, "Draw: the position has occurred three times."};
    }
    if (rules.clock_has_run_out(history.clock())) {
        return {Result::Draw, Reason::MoveLimit,
                fmt::format("Draw: {} plies have passed without a capture.", rules.move_limit)};
    }
    if (has_insufficient_material(position)) {
        return {Result::Draw, Reason::InsufficientMaterial,
                "Draw: neither side has a piece that can cross the river."};
    }
    return {};
}

}  // namespace chuhe
