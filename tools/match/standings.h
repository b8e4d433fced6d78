#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "tools/match/played_game.h"
#include "tools/match/scorecard.h"

namespace chuhe::match {

/// The count of a match so far.
class Standings {
public:
    /// `schedule` must outlive this.
    explicit Standings(const Schedule& schedule);

    /// Games come in the order of their numbers, with or without gaps.
    void add(const GameResult& game);

    [[nodiscard]] const Schedule& schedule() const { return schedule_; }
    [[nodiscard]] std::uint64_t games() const { return games_; }
    /// The engines' numbers are those of their seats.
    [[nodiscard]] const Scorecard& scorecard() const { return scorecard_; }
    /// For the first seat, against all others.
    [[nodiscard]] Scoreline first() const { return scorecard_.total(0); }

    using ReasonCounts = std::map<std::string, std::uint64_t>;
    [[nodiscard]] const ReasonCounts& draws_by_reason() const { return draws_; }
    [[nodiscard]] const ReasonCounts& losses_by_reason(std::size_t seat) const {
        return losses_[seat];
    }
    /// The games lost by an illegal move, a crash, the clock and the like.
    [[nodiscard]] std::uint64_t forfeits() const;

    /// The schedule's SPRT on the distinct pairs so far. Open if it has none.
    [[nodiscard]] Sprt::Decision decision() const;
    /// Whether the match only repeats itself, so that an SPRT would never end.
    [[nodiscard]] bool is_stale() const;
    /// Whether an SPRT has ended the match, with a decision or without.
    [[nodiscard]] bool is_over() const;

private:
    const Schedule& schedule_;
    std::uint64_t games_ = 0;
    Scorecard scorecard_;
    GameResult last_;
    std::uint64_t distinct_pairs_ = 0;
    std::uint64_t repeats_in_a_row_ = 0;
    ReasonCounts draws_;
    std::vector<ReasonCounts> losses_;
};

}  // namespace chuhe::match
