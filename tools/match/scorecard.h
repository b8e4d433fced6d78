#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

#include "engine/game.h"
#include "tools/match/elo.h"
#include "tools/match/schedule.h"

namespace chuhe::match {

/// Results from one side's point of view.
struct Scoreline {
    std::uint64_t wins = 0;
    std::uint64_t draws = 0;
    std::uint64_t losses = 0;

    /// The same games as the statistics see them: the distinct pairs, the pairs that exactly repeat
    /// one of those, and the games in no pair that were lost, drawn and won.
    Pentanomial pairs{};
    std::uint64_t repeated_pairs = 0;
    std::array<std::uint64_t, 3> singles{};

    [[nodiscard]] std::uint64_t games() const { return wins + draws + losses; }
    [[nodiscard]] double points() const {
        return static_cast<double>(wins) + (static_cast<double>(draws) / 2);
    }
    /// The same from the other side.
    [[nodiscard]] Scoreline reversed() const;
    Scoreline& operator+=(const Scoreline& other);
    bool operator==(const Scoreline&) const = default;
};

/// The results of any number of engines, which are numbered from 0. Its memory grows only by a
/// checksum for each distinct pair.
class Scorecard {
public:
    struct Entry {
        /// By colour.
        std::array<std::size_t, 2> engines{};
        Result result = Result::Draw;
        /// Of the start and the moves.
        std::uint64_t checksum = 0;

        /// A checksum of all of it.
        [[nodiscard]] std::uint64_t fingerprint() const;
    };

    void add(const Entry& game);
    /// Adds the game that has the opening of the last one, with the colours swapped. Returns false
    /// if the two exactly repeat an earlier pair.
    bool add_return_game(const Entry& game);

    /// For the engine with the lower number.
    [[nodiscard]] const std::map<Pairing, Scoreline>& pairings() const { return pairings_; }
    /// For `engine`, against one opponent or all.
    [[nodiscard]] Scoreline between(std::size_t engine, std::size_t opponent) const;
    [[nodiscard]] Scoreline total(std::size_t engine) const;

private:
    std::map<Pairing, Scoreline> pairings_;
    Entry last_;
    /// Their checksums, sorted, in a list for each value of the low bits. A hash set would take
    /// five times the memory.
    std::array<std::vector<std::uint64_t>, 64> seen_pairs_;
};

/// What Red scored: 0, 1 or 2.
[[nodiscard]] std::size_t red_half_points(Result result);

}  // namespace chuhe::match
