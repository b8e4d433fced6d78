// The contest of the boards: each counts, plays and searches the same trees.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "tools/boards/contestant.h"
#include "tools/boards/race.h"
#include "tools/boards/suite.h"

namespace chuhe::boards {

enum class Event : std::uint8_t {
    Bulk,    ///< perft that only counts the last ply
    NoBulk,  ///< perft one ply shallower that makes its last moves, and so makes the same ones
    Search,  ///< alpha-beta to the depth of Bulk
};
inline constexpr std::array kEvents{Event::Bulk, Event::NoBulk, Event::Search};

inline constexpr int kContestDepth = 5;

struct Standing {
    const Contestant* board = nullptr;
    std::size_t table_bytes = 0;
    std::array<Speed, kEvents.size()> speeds{};

    [[nodiscard]] const Speed& speed(Event event) const {
        return speeds[static_cast<std::size_t>(event)];
    }
};

struct ContestResult {
    RaceResult race;
    /// Empty if the contest was stopped in its first round.
    std::vector<Standing> standings;
    /// chuhe::perft(), which is no board behind the shared interface, and is shown apart.
    Speed own_perft;

    /// What all boards agreed on, summed over the positions.
    std::uint64_t bulk_nodes = 0;
    LeafSum leaves;
    std::uint64_t search_nodes = 0;

    [[nodiscard]] double best_mailbox(Event event) const;
};

/// Each position goes to `depth`, or to its deepest known count if that is shallower. Throws
/// WrongCount if a board differs from a known count or from the first board, and InputError if no
/// position has a move.
[[nodiscard]] ContestResult run_contest(std::span<const Contestant> boards,
                                        std::span<const PerftCase> suite, int depth,
                                        const RaceOptions& options);

}  // namespace chuhe::boards
