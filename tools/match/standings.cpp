#include "tools/match/standings.h"

#include <algorithm>
#include <functional>
#include <numeric>

namespace chuhe::match {

Scoreline Scoreline::reversed() const {
    Scoreline other{.wins = losses, .draws = draws, .losses = wins, .pairs = pairs};
    std::ranges::reverse(other.pairs);
    return other;
}

Scoreline& Scoreline::operator+=(const Scoreline& other) {
    wins += other.wins;
    draws += other.draws;
    losses += other.losses;
    std::ranges::transform(pairs, other.pairs, pairs.begin(), std::plus{});
    return *this;
}

Standings::Standings(const Schedule& schedule)
    : schedule_{schedule}, tallies_(schedule.pairings().size()), losses_(schedule.names().size()) {}

void Standings::add(const PlayedGame& played) {
    const Fixture& fixture = played.fixture;
    Scoreline& tally = tallies_[fixture.pairing];
    std::size_t half_points = 1;
    if (played.outcome.result == Result::Draw) {
        ++tally.draws;
        ++draws_[played.outcome.reason];
    } else {
        const bool red_won = played.outcome.result == Result::RedWins;
        half_points = red_won != fixture.swapped ? 2 : 0;
        ++(half_points == 2 ? tally.wins : tally.losses);
        ++losses_[fixture.seats[red_won ? 1 : 0]][played.outcome.reason];
    }
    if (!fixture.swapped) {
        first_game_ = {fixture.encounter, half_points};
    } else if (first_game_ && first_game_->encounter == fixture.encounter) {
        ++tally.pairs[first_game_->half_points + half_points];
    }
    ++games_;
}

Scoreline Standings::between(std::size_t seat, std::size_t opponent) const {
    const std::vector<Pairing>& pairings = schedule_.pairings();
    const auto found =
        std::ranges::find(pairings, Pairing{std::min(seat, opponent), std::max(seat, opponent)});
    if (found == pairings.end()) {
        return {};
    }
    const Scoreline& tally = tallies_[static_cast<std::size_t>(found - pairings.begin())];
    return seat < opponent ? tally : tally.reversed();
}

Scoreline Standings::total(std::size_t seat) const {
    Scoreline sum;
    for (std::size_t opponent = 0; opponent < losses_.size(); ++opponent) {
        sum += between(seat, opponent);
    }
    return sum;
}

std::vector<std::size_t> Standings::ranking() const {
    std::vector<std::size_t> seats(losses_.size());
    std::iota(seats.begin(), seats.end(), 0);
    // By share of the points, for in a gauntlet the numbers of games differ.
    std::ranges::sort(seats, {}, [this](std::size_t seat) {
        const Scoreline tally = total(seat);
        return std::pair{-tally.points() / std::max(static_cast<double>(tally.games()), 1.0), seat};
    });
    return seats;
}

Sprt::Decision Standings::decision() const {
    const std::optional<Sprt>& sprt = schedule_.sprt();
    return sprt ? sprt->decide(tallies_.front().pairs) : Sprt::Decision::Open;
}

}  // namespace chuhe::match
