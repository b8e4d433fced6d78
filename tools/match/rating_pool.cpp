#include "tools/match/rating_pool.h"

#include <fmt/format.h>

#include "tools/match/played_game.h"

namespace chuhe::match {

void RatingPool::add(const jobs::StoredWork& match, const std::stop_token& stop) {
    const Schedule schedule = Schedule::of(match.job);
    const jobs::Journal journal{match.journal(), jobs::Journal::Mode::Read, match.stamp()};
    Fixture last;
    for (std::size_t n = 0; n < journal.size() && !stop.stop_requested(); ++n) {
        const std::uint64_t number = journal.item_at(n);
        if (number >= schedule.size()) {
            throw InputError{fmt::format("{} holds game {} of a match of {}",
                                         match.journal().string(), number + 1, schedule.size())};
        }
        const Fixture fixture = schedule.fixture(number);
        const GameResult game = GameResult::from_entry(fixture, *journal.find(number));
        const Scorecard::Entry entry{{number_of(schedule.names()[fixture.seats[0]]),
                                      number_of(schedule.names()[fixture.seats[1]])},
                                     game.result,
                                     game.checksum};
        if (n > 0 && fixture.returns(last)) {
            scorecard_.add_return_game(entry);
        } else {
            scorecard_.add(entry);
        }
        last = fixture;
    }
}

bool RatingPool::add(const GameTree& record) {
    const std::string_view red = record.tag("Red");
    const std::string_view black = record.tag("Black");
    const auto is_name = [](std::string_view name) { return !name.empty() && name != "?"; };
    if (record.result() == Result::Ongoing || !is_name(red) || !is_name(black) || red == black) {
        return false;
    }
    scorecard_.add({.engines = {number_of(red), number_of(black)}, .result = record.result()});
    return true;
}

std::size_t RatingPool::number_of(std::string_view name) {
    auto found = numbers_.find(name);
    if (found == numbers_.end()) {
        found = numbers_.emplace(name, names_.size()).first;
        names_.emplace_back(name);
    }
    return found->second;
}

}  // namespace chuhe::match
