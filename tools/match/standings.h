#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tools/match/played_game.h"

namespace chuhe::match {

/// Results from one side's point of view.
struct Scoreline {
    std::uint64_t wins = 0;
    std::uint64_t draws = 0;
    std::uint64_t losses = 0;
    /// Only openings of which both games are finished.
    Pentanomial pairs{};

    [[nodiscard]] std::uint64_t games() const { return wins + draws + losses; }
    [[nodiscard]] double points() const {
        return static_cast<double>(wins) + (static_cast<double>(draws) / 2);
    }
    /// The same from the other side.
    [[nodiscard]] Scoreline reversed() const;
    Scoreline& operator+=(const Scoreline& other);
    bool operator==(const Scoreline&) const = default;
};

/// The count of a match so far, in memory that does not grow with it.
class Standings {
public:
    /// `schedule` must outlive this.
    explicit Standings(const Schedule& schedule);

    /// Games come in the order of their numbers, with or without gaps.
    void add(const PlayedGame& played);

    [[nodiscard]] const Schedule& schedule() const { return schedule_; }
    [[nodiscard]] std::uint64_t games() const { return games_; }
    /// For `seat`, against one opponent or all.
    [[nodiscard]] Scoreline between(std::size_t seat, std::size_t opponent) const;
    [[nodiscard]] Scoreline total(std::size_t seat) const;
    /// The seats, best first.
    [[nodiscard]] std::vector<std::size_t> ranking() const;

    using ReasonCounts = std::map<std::string, std::uint64_t>;
    [[nodiscard]] const ReasonCounts& draws_by_reason() const { return draws_; }
    [[nodiscard]] const ReasonCounts& losses_by_reason(std::size_t seat) const {
        return losses_[seat];
    }

    /// The schedule's SPRT on the pairs so far. Open if it has none.
    [[nodiscard]] Sprt::Decision decision() const;

private:
    struct FirstGame {
        std::uint64_t encounter = 0;
        std::size_t half_points = 0;
    };

    const Schedule& schedule_;
    std::uint64_t games_ = 0;
    /// By pairing.
    std::vector<Scoreline> tallies_;
    std::optional<FirstGame> first_game_;
    ReasonCounts draws_;
    std::vector<ReasonCounts> losses_;
};

}  // namespace chuhe::match
