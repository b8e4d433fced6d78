#pragma once

#include <array>
#include <string>
#include <vector>

#include "engine/play/adjudication.h"
#include "engine/records/game_tree.h"
#include "tools/clients/player.h"
#include "tools/match/schedule.h"

namespace chuhe::match {

struct PlayedGame {
    Fixture fixture{};
    /// As PGN writes it, in UTC.
    std::string date{};
    /// Each colour's limits, such as "tc=2+0.02".
    std::array<std::string, 2> limits{};
    Game game{};
    /// One for each move after the opening.
    std::vector<clients::Thought> thoughts{};
    Outcome outcome{};

    [[nodiscard]] std::size_t opening_plies() const {
        return game.moves().size() - thoughts.size();
    }

    /// For a work folder's journal.
    [[nodiscard]] jobs::Journal::Entry entry() const;
    /// Throws InputError if the entry is not one that entry() wrote.
    [[nodiscard]] static PlayedGame from_entry(const Fixture& fixture,
                                               const jobs::Journal::Entry& entry);

    /// With the players' names, the reason for the result, and each move's score, depth and time.
    [[nodiscard]] GameTree record(const Schedule& schedule) const;
};

/// As fastchess writes it: "+0.35/12 0.103s", with the mover's score in hundreds, or "-M3/20
/// 0.010s".
[[nodiscard]] std::string comment_on(const clients::Thought& thought);

}  // namespace chuhe::match
