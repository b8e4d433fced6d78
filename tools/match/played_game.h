#pragma once

#include <array>
#include <string>
#include <vector>

#include "engine/play/adjudication.h"
#include "records/game_tree.h"
#include "tools/clients/client.h"
#include "tools/match/schedule.h"

namespace chuhe::match {

/// What an engine said of its own move, and how long the move really took.
struct Thought {
    std::optional<Score> score{};
    int depth = 0;
    clients::Microseconds time{0};
};

/// Of the start and the moves: what tells a game from another between the same engines.
[[nodiscard]] std::uint64_t checksum_of(const Game& game);

/// As much of a game as the statistics need.
struct GameResult {
    Fixture fixture{};
    Result result = Result::Draw;
    std::string reason{};
    /// As checksum_of().
    std::uint64_t checksum = 0;

    /// It plays no move. Throws InputError if the entry is not one that PlayedGame wrote.
    [[nodiscard]] static GameResult from_entry(const Fixture& fixture,
                                               const jobs::Journal::Entry& entry);
};

struct PlayedGame {
    Fixture fixture{};
    /// As PGN writes it, in UTC.
    std::string date{};
    /// Each colour's limits, such as "tc=2+0.02".
    std::array<std::string, 2> limits{};
    Game game{};
    /// One for each move after the opening.
    std::vector<Thought> thoughts{};
    Outcome outcome{};

    [[nodiscard]] std::size_t opening_plies() const {
        return game.moves().size() - thoughts.size();
    }

    [[nodiscard]] Game opening() const;
    [[nodiscard]] GameResult result() const {
        return {fixture, outcome.result, outcome.reason, checksum_of(game)};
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
[[nodiscard]] std::string comment_on(const Thought& thought);

}  // namespace chuhe::match
