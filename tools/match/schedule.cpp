#include "tools/match/schedule.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "support/refuse.h"
#include "support/values.h"
#include "tools/clients/detection.h"

namespace chuhe::match {
namespace {

constexpr std::array<std::string_view, 4> kFormats{"roundrobin", "gauntlet", "selfplay", "tuning"};

}  // namespace

std::string engine_key(std::size_t seat, std::string_view topic) {
    return fmt::format("engine {}{}{}", seat + 1, topic.empty() ? "" : " ", topic);
}

Schedule::Schedule(std::vector<std::string> names, Format format, std::uint64_t games,
                   std::optional<Sprt> sprt)
    : names_{std::move(names)},
      format_{format},
      games_{games},
      sprt_{sprt},
      identities_(names_.size()) {
    if (names_.size() < 2) {
        refuse("a match needs two engines or more");
    }
    if (sprt_ && names_.size() != 2) {
        refuse("an SPRT compares exactly two engines");
    }
    for (std::size_t first = 0; first < (format == Format::Gauntlet ? 1 : names_.size()); ++first) {
        for (std::size_t second = first + 1; second < names_.size(); ++second) {
            pairings_.push_back({first, second});
        }
    }
}

Schedule Schedule::of(const jobs::Job& job) {
    std::vector<std::string> names;
    while (job.settings.contains(engine_key(names.size(), "name"))) {
        names.push_back(clients::printable_name(job.setting(engine_key(names.size(), "name"))));
    }
    Schedule schedule{std::move(names),
                      static_cast<Format>(read_choice(job.setting("tournament"),
                                                      {kFormats.begin(), kFormats.end()})),
                      read_whole<std::uint64_t>(job.setting(jobs::Job::kLength), 1, kMostGames),
                      job.settings.contains("sprt")
                          ? std::optional{Sprt::parse(job.setting("sprt"))}
                          : std::nullopt};
    auto notes = job.notes;
    for (std::size_t seat = 0; seat < schedule.names_.size(); ++seat) {
        schedule.identify(seat, {notes[engine_key(seat, "program")], notes[engine_key(seat, "id")],
                                 notes[engine_key(seat, "changed")] == "true"});
    }
    return schedule;
}

void Schedule::join(const jobs::StoredWork& other, bool allows_change) {
    const Schedule theirs = of(other.job);
    for (std::size_t seat = 0; seat < names_.size(); ++seat) {
        Identity& ours = identities_[seat];
        const Identity& before = theirs.identities_.at(seat);
        const bool differs =
            !before.program.empty() && !ours.program.empty() && before.program != ours.program;
        if (differs && !allows_change) {
            refuse(
                "the games of {} in {} were played by another program, or with other files; "
                "--allow-changed-engine counts both as one engine",
                in_quotes(names_[seat]), other.folder.string());
        }
        ours.program = ours.program.empty() ? before.program : ours.program;
        // Older releases kept no checksums, but their built-in engine is known to be another.
        const bool was_older_chuhe =
            before.program.empty() && !ours.program.empty() &&
            other.job.setting(engine_key(seat)).find(" cmd=") == std::string::npos;
        ours.has_changed = ours.has_changed || before.has_changed || differs || was_older_chuhe;
        // A mixture of two programs is neither of them.
        if (differs && !ours.id.empty()) {
            ours.id = fmt::format("{:016x}", checksum(before.id + ours.id));
        } else if (before.has_changed) {
            ours.id = before.id;
        }
    }
}

std::vector<std::string> Schedule::changed_engines() const {
    std::vector<std::string> changed;
    for (std::size_t seat = 0; seat < names_.size(); ++seat) {
        if (identities_[seat].has_changed && std::ranges::count(changed, names_[seat]) == 0) {
            changed.push_back(names_[seat]);
        }
    }
    return changed;
}

jobs::Job Schedule::job() const {
    constexpr std::array kKinds{"match", "match", "selfplay", "tune"};
    jobs::Job job{.kind = kKinds.at(static_cast<std::size_t>(format_))};
    job.settings["tournament"] = kFormats.at(static_cast<std::size_t>(format_));
    job.settings[jobs::Job::kLength] = std::to_string(games_);
    for (std::size_t seat = 0; seat < names_.size(); ++seat) {
        job.settings[engine_key(seat, "name")] = names_[seat];
        job.notes[engine_key(seat, "program")] = identities_[seat].program;
        job.notes[engine_key(seat, "id")] = identities_[seat].id;
        job.notes[engine_key(seat, "changed")] = fmt::to_string(identities_[seat].has_changed);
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
