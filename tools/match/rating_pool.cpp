#include "tools/match/rating_pool.h"

#include "support/refuse.h"
#include "tools/clients/detection.h"
#include "tools/match/played_game.h"

namespace chuhe::match {

void RatingPool::add(const jobs::StoredWork& match, const std::stop_token& stop) {
    const Schedule schedule = Schedule::of(match.job);
    const auto engine_at = [&](std::size_t seat) {
        const std::string& name = schedule.names()[seat];
        std::string id = schedule.identities()[seat].id;
        // An older folder does not say whether a name was given, but other settings show a
        // namesake.
        if (const std::string& settings = match.job.setting(engine_key(seat));
            schedule.identities()[seat].program.empty() &&
            settings_of_name_.try_emplace(name, settings).first->second != settings) {
            id = name + settings;
        }
        return number_of(name, id, match.folder.string());
    };
    const jobs::Journal journal{match.journal(), jobs::Journal::Mode::Read, match.stamp()};
    for (std::size_t n = 0; n < journal.size() && !stop.stop_requested(); ++n) {
        const std::uint64_t number = journal.item_at(n);
        if (number >= schedule.size()) {
            refuse("{} holds game {} of a match of {}", match.journal().string(), number + 1,
                   schedule.size());
        }
        const Fixture fixture = schedule.fixture(number);
        const GameResult game = GameResult::from_entry(fixture, *journal.find(number));
        const Scorecard::Entry entry{
            {engine_at(fixture.seats[0]), engine_at(fixture.seats[1])}, game.result, game.checksum};
        const std::optional<Fixture> partner = schedule.partner_of(fixture);
        if (!partner || !journal.contains(partner->number)) {
            add_single(entry);
            continue;
        }
        seen_games_.insert(entry.fingerprint());
        if (fixture.swapped) {
            scorecard_.add_return_game(entry);
        } else {
            scorecard_.add(entry);
        }
    }
}

bool RatingPool::add(const GameTree& record, const std::string& source) {
    const std::string_view red = record.tag("Red");
    const std::string_view black = record.tag("Black");
    const auto is_name = [](std::string_view name) { return !name.empty() && name != "?"; };
    if (record.result() == Result::Ongoing || !is_name(red) || !is_name(black) || red == black) {
        return false;
    }
    const Game game = record.game();
    const Scorecard::Entry entry{{number_of(red, record.tag("RedEngineId"), source),
                                  number_of(black, record.tag("BlackEngineId"), source)},
                                 record.result(),
                                 checksum_of(game)};
    if (entry.engines[0] == entry.engines[1]) {
        return false;
    }
    // Bare results are all alike, and still are different games.
    if (game.moves().empty()) {
        scorecard_.add(entry);
    } else {
        add_single(entry);
    }
    return true;
}

void RatingPool::add_single(const Scorecard::Entry& game) {
    if (seen_games_.insert(game.fingerprint()).second) {
        scorecard_.add(game);
    } else {
        ++repeated_games_;
    }
}

std::size_t RatingPool::number_of(std::string_view name, std::string_view id,
                                  const std::string& source) {
    const auto [found, is_new] = numbers_.try_emplace(
        id.empty() ? '\n' + std::string{name} : std::string{id}, names_.size());
    if (is_new) {
        std::string shown = clients::printable_name(name);
        while (!taken_names_.insert(shown).second) {
            shown += " [" + clients::printable_name(source) + ']';
        }
        names_.push_back(shown);
    }
    return found->second;
}

}  // namespace chuhe::match
