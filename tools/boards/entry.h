// How a board enters the contest.
#pragma once

#include <string_view>

#include "tools/boards/alpha_beta.h"
#include "tools/boards/contestant.h"
#include "tools/boards/perft.h"

namespace chuhe::boards {

template <Board B>
[[nodiscard]] Contestant enter(std::string_view name, BoardKind kind,
                               std::string_view description) {
    return {.name = name,
            .kind = kind,
            .description = description,
            .count = perft_on<B, CountLeaves>,
            .play = perft_on<B, PlayLeaves>,
            .inspect = perft_on<B, InspectLeaves>,
            .search = AlphaBeta<B>::run,
            .table_bytes = B::table_bytes};
}

}  // namespace chuhe::boards
