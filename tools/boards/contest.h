// The contest of the boards: each counts, plays and searches the same trees.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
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

/// A bulk count, with its right answer.
struct Task {
    const PerftCase* subject = nullptr;
    int depth = 0;
    std::uint64_t nodes = 0;
};

/// Another program, which enters only the bulk event, and times and checks its own counts.
using Guest = std::function<Lap(const Task&, std::chrono::duration<double> shortest)>;

struct Standing {
    const Contestant* board = nullptr;
    std::size_t table_bytes = 0;
    std::array<Speed, kEvents.size()> speeds{};

    [[nodiscard]] const Speed& speed(Event event) const {
        return speeds[static_cast<std::size_t>(event)];
    }
};

struct ContestResult {
    /// If it has no rounds, the rest is empty.
    RaceResult race;
    std::vector<Standing> standings;
    /// chuhe::perft(), which is no board behind the shared interface, and is shown apart.
    Speed own_perft;
    std::vector<Speed> guests;

    /// What all boards agreed on, summed over the positions.
    std::uint64_t bulk_nodes = 0;
    LeafSum leaves;
    std::uint64_t search_nodes = 0;

    [[nodiscard]] double best_mailbox(Event event) const;
};

/// Each position goes to `depth`, or to its deepest known count if that is shallower. Throws
/// WrongCount if a board differs from a known count or from the first board, and InputError if no
/// position has a move. chuhe::perft() runs even if there are no boards.
[[nodiscard]] ContestResult run_contest(std::span<const Contestant> boards,
                                        std::span<const PerftCase> suite, int depth,
                                        const RaceOptions& options,
                                        std::span<const Guest> guests = {});

}  // namespace chuhe::boards
