#include "tools/match/schedule.h"

#include <fmt/format.h>

#include <utility>

#include "tools/clients/key_values.h"

namespace chuhe::match {
namespace {

std::string name_setting(std::size_t seat) {
    return fmt::format("engine {} name", seat + 1);
}

std::uint64_t games_in(const jobs::Job& job) {
    return read_whole<std::uint64_t>(job.setting(jobs::Job::kLength), 1, Schedule::kMostGames);
}

}  // namespace

Schedule::Schedule(std::vector<std::string> names, Format format, std::uint64_t games,
                   std::optional<Sprt> sprt)
    : names_{std::move(names)}, format_{format}, games_{games}, sprt_{sprt} {
    if (names_.size() < 2) {
        throw InputError{"a match needs two engines or more"};
    }
    if (sprt_ && names_.size() != 2) {
        throw InputError{"an SPRT compares exactly two engines"};
    }
    for (std::size_t first = 0; first < (format == Format::Gauntlet ? 1 : names_.size()); ++first) {
        for (std::size_t second = first + 1; second < names_.size(); ++second) {
            pairings_.push_back({first, second});
        }
    }
}

Schedule Schedule::of(const jobs::Job& job) {
    std::vector<std::string> names;
    while (job.settings.contains(name_setting(names.size()))) {
        names.push_back(job.setting(name_setting(names.size())));
    }
    const auto format = static_cast<Format>(
        read_choice(job.setting("tournament"), {"roundrobin", "gauntlet", "selfplay", "tuning"}));
    Schedule schedule{std::move(names), format, games_in(job),
                      job.settings.contains("sprt")
                          ? std::optional{Sprt::parse(job.setting("sprt"))}
                          : std::nullopt};
    schedule.continue_from(job);
    return schedule;
}

void Schedule::continue_from(const jobs::Job& earlier) {
    folder_version_ = earlier.version;
    if (pairings_.size() > 1 && earlier.kind == "match" && games_in(earlier) % 2 == 1 &&
        games_in(earlier) < games_) {
        throw InputError{"a tournament can be extended only from an even number of --games"};
    }
}

jobs::Job Schedule::job() const {
    constexpr std::array kFormats{"roundrobin", "gauntlet", "selfplay", "tuning"};
    constexpr std::array kKinds{"match", "match", "selfplay", "tune"};
    jobs::Job job{.kind = kKinds.at(static_cast<std::size_t>(format_))};
    job.settings["tournament"] = kFormats.at(static_cast<std::size_t>(format_));
    job.settings[jobs::Job::kLength] = std::to_string(games_);
    for (std::size_t seat = 0; seat < names_.size(); ++seat) {
        job.settings[name_setting(seat)] = names_[seat];
    }
    if (sprt_) {
        job.settings["sprt"] = sprt_->text();
    }
    return job;
}

std::uint64_t Schedule::size(const jobs::Shard& shard) const {
    const auto owned_below = [&shard](std::uint64_t encounters) {
        const auto count = static_cast<std::uint64_t>(shard.count);
        return (encounters + count - static_cast<std::uint64_t>(shard.number)) / count;
    };
    const std::uint64_t first_games = owned_below(rounds() * pairings_.size());
    return first_games + (legs() == 2 ? owned_below(games_ / 2 * pairings_.size()) : 0);
}

Fixture Schedule::fixture(std::uint64_t number) const {
    // With an odd number of games, the encounters of the last round have one game each.
    const std::uint64_t whole = games_ / legs() * pairings_.size();
    const bool is_single = number >= whole * legs();
    Fixture fixture{.number = number};
    fixture.encounter = is_single ? number - (whole * (legs() - 1)) : number / legs();
    fixture.swapped = !is_single && number % legs() == 1;
    fixture.round = fixture.encounter / pairings_.size();
    fixture.pairing = fixture.encounter % pairings_.size();
    fixture.seats = pairings_[fixture.pairing];
    if (fixture.swapped) {
        std::swap(fixture.seats[0], fixture.seats[1]);
    }
    return fixture;
}

std::optional<Fixture> Schedule::partner_of(const Fixture& game) const {
    if (game.swapped) {
        return fixture(game.number - 1);
    }
    const Fixture next = fixture(game.number + 1);
    return next.returns(game) ? std::optional{next} : std::nullopt;
}

}  // namespace chuhe::match
