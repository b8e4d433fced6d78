#include "tools/match/standings.h"

#include <algorithm>

namespace chuhe::match {

Standings::Standings(const Schedule& schedule)
    : schedule_{schedule}, losses_(schedule.names().size()) {}

void Standings::add(const GameResult& game) {
    const Fixture& fixture = game.fixture;
    if (game.result == Result::Draw) {
        ++draws_[game.reason];
    } else {
        ++losses_[fixture.seats[game.result == Result::RedWins ? 1 : 0]][game.reason];
    }
    const Scorecard::Entry entry{fixture.seats, game.result, game.checksum};
    if (games_ > 0 && fixture.returns(last_.fixture)) {
        const bool is_new = scorecard_.add_return_game(entry);
        distinct_pairs_ += is_new ? 1 : 0;
        repeats_in_a_row_ = is_new ? 0 : repeats_in_a_row_ + 1;
    } else {
        scorecard_.add(entry);
    }
    last_ = game;
    ++games_;
}

std::uint64_t Standings::forfeits() const {
    std::uint64_t sum = 0;
    for (const ReasonCounts& counts : losses_) {
        for (const auto& [reason, count] : counts) {
            sum += std::ranges::count(clients::kFaultNames, reason) > 0 ? count : 0;
        }
    }
    return sum;
}

Sprt::Decision Standings::decision() const {
    const std::optional<Sprt>& sprt = schedule_.sprt();
    return sprt ? sprt->decide(first().pairs) : Sprt::Decision::Open;
}

bool Standings::is_stale() const {
    constexpr std::uint64_t kFewestRepeats = 10;
    return repeats_in_a_row_ >= std::max(distinct_pairs_, kFewestRepeats);
}

bool Standings::is_over() const {
    return schedule_.sprt() && last_.fixture.swapped &&
           (decision() != Sprt::Decision::Open || is_stale());
}

}  // namespace chuhe::match
