#include "tools/match/runner.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <utility>

#include "support/crew.h"
#include "support/refuse.h"

namespace chuhe::match {
namespace {

/// Hands games out to the tables, and counts them in order as they come back.
class Director {
public:
    Director(const Match& match, const RunOptions& options)
        : match_{match}, options_{options}, standings_{match.schedule} {}

    Standings run() {
        const std::stop_callback pass_on{options_.stop, [this] { stop_.request_stop(); }};
        // Until a new game is played, a stop need not wait for all of a long journal.
        constexpr std::size_t kQuicklyReplayed = 200;
        const std::stop_token replay_stop =
            earlier_games() > kQuicklyReplayed ? options_.stop : std::stop_token{};
        count_in_order(replay_stop);
        if (replay_stop.stop_requested()) {
            return standings_;
        }
        const auto tables = std::min(static_cast<std::uint64_t>(options_.concurrency),
                                     match_.schedule.size(options_.shard) - standings_.games());
        Crew{static_cast<int>(tables), stop_.get_token()}.run([this](const Crew::Member& member) {
            try {
                play_at(static_cast<int>(member.number) + 1, member.stop);
            } catch (const clients::Interrupted&) {
                return;
            }
        });
        // After an interruption, finished games may lie beyond ones that were given up.
        while (!decided_ && next_to_count_ < match_.schedule.size() &&
               (!waiting_.empty() || replayed_ < earlier_games())) {
            count_if_finished(next_to_count_++);
        }
        return standings_;
    }

private:
    void play_at(int table_number, const std::stop_token& stop) {
        Table table{match_, {stop, options_.on_traffic, fmt::format("[{}]", table_number)}};
        while (const std::optional<Fixture> fixture = next_fixture(stop)) {
            PlayedGame played = table.play(*fixture, setup_of(*fixture, stop), options_.on_move);
            if (options_.journal != nullptr) {
                options_.journal->add(fixture->number, played.entry());
            }
            const std::scoped_lock lock{mutex_};
            waiting_.emplace(fixture->number, std::move(played));
            count_in_order();
        }
    }

    [[nodiscard]] GameSetup setup_of(const Fixture& fixture, const std::stop_token& stop) const {
        GameSetup setup;
        if (match_.tuner != nullptr) {
            setup.options = match_.tuner->options_for(fixture, stop);
        }
        // Random openings come from searches, which the program that began the pair may have done
        // otherwise.
        if (const std::optional<Fixture> other = match_.schedule.partner_of(fixture);
            other && was_played_earlier(*other)) {
            setup.opening = earlier_game(*other).opening();
            setup.opening->set_rules(match_.openings.rules());
        }
        return setup;
    }

    [[nodiscard]] PlayedGame earlier_game(const Fixture& fixture) const {
        return PlayedGame::from_entry(fixture, *options_.journal->find(fixture.number));
    }

    std::optional<Fixture> next_fixture(const std::stop_token& stop) {
        const std::scoped_lock lock{mutex_};
        while (!stop.stop_requested() && next_to_play_ < match_.schedule.size()) {
            const Fixture fixture = match_.schedule.fixture(next_to_play_++);
            if (options_.shard.owns(fixture.encounter) && !was_played_earlier(fixture)) {
                return fixture;
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] std::size_t earlier_games() const {
        return options_.journal != nullptr ? options_.journal->size() : 0;
    }

    [[nodiscard]] bool was_played_earlier(const Fixture& fixture) const {
        return options_.journal != nullptr && options_.journal->contains(fixture.number);
    }

    /// Counts games up to the first that is not finished.
    void count_in_order(const std::stop_token& stop = {}) {
        while (!decided_ && next_to_count_ < match_.schedule.size() && !stop.stop_requested()) {
            // It moves on first, so that a game whose report fails is not counted again.
            if (!count_if_finished(next_to_count_++)) {
                --next_to_count_;
                return;
            }
            if (options_.shard.count == 1 && standings_.is_over()) {
                decided_ = true;
                stop_.request_stop();
            }
        }
    }

    /// Returns false if the game is this shard's, and is still to come.
    bool count_if_finished(std::uint64_t number) {
        const Fixture fixture = match_.schedule.fixture(number);
        if (const auto finished = waiting_.extract(number)) {
            count(finished.mapped());
        } else if (was_played_earlier(fixture)) {
            count(earlier_game(fixture));
            ++replayed_;
        } else {
            return !options_.shard.owns(fixture.encounter);
        }
        return true;
    }

    void count(const PlayedGame& played) {
        const GameResult result = played.result();
        standings_.add(result);
        if (match_.tuner != nullptr) {
            match_.tuner->add(result);
        }
        if (options_.on_game) {
            options_.on_game(played, standings_);
        }
    }

    const Match& match_;
    const RunOptions& options_;
    std::stop_source stop_;

    std::mutex mutex_;
    std::uint64_t next_to_play_ = 0;
    std::uint64_t next_to_count_ = 0;
    /// Games that finished before an earlier one.
    std::map<std::uint64_t, PlayedGame> waiting_;
    std::size_t replayed_ = 0;
    Standings standings_;
    bool decided_ = false;
};

Merged count_shards(const Schedule& schedule, const jobs::ShardSet& shards,
                    const GameCallback& on_game, const std::stop_token& stop) {
    Standings standings{schedule};
    bool has_gap = false;
    for (std::uint64_t number = 0; number < schedule.size(); ++number) {
        if (stop.stop_requested() || number > shards.end()) {
            return {standings, false};
        }
        const Fixture fixture = schedule.fixture(number);
        const std::optional<jobs::Journal::Entry> entry = shards.find(number, fixture.encounter);
        if (!entry) {
            has_gap = true;
            continue;
        }
        standings.add(GameResult::from_entry(fixture, *entry));
        if (on_game) {
            on_game(PlayedGame::from_entry(fixture, *entry), standings);
        }
        if (!has_gap && standings.is_over()) {
            break;
        }
    }
    return {standings, !has_gap};
}

}  // namespace

Standings run(const Match& match, const RunOptions& options) {
    return Director{match, options}.run();
}

jobs::Job resume(Match& match, const jobs::StoredWork& earlier, const jobs::Shard& shard,
                 bool allows_changed_engine) {
    jobs::Job job = match.job();
    for (std::size_t seat = 0; seat < match.seats.size(); ++seat) {
        // A new build may call itself by a new name.
        const auto name = earlier.job.settings.find(engine_key(seat, "name"));
        if (!match.seats[seat].has_given_name && name != earlier.job.settings.end()) {
            job.settings[name->first] = name->second;
        }
    }
    const bool has_doubles = earlier.job.kind == job.kind &&
                             match.openings.was_with_doubles(earlier.job.setting("openings"));
    if (has_doubles) {
        job.settings["openings"] = earlier.job.setting("openings");
    }
    earlier.require_resumable_as(job, shard);
    match.schedule = Schedule::of(job);
    const Schedule before = Schedule::of(earlier.job);
    if (before.pairings().size() > 1 && before.games() % 2 == 1 &&
        before.size() < match.schedule.size()) {
        refuse("a tournament can be extended only from an even number of --games");
    }

    const jobs::ShardSet stored{std::array{earlier.folder.string()}, jobs::ShardSet::Need::Any};
    if (stored.size() == match.schedule.size(shard) ||
        merge(match.schedule, stored, {}).is_complete) {
        // No game is left to play, so today's programs have no part in it.
        job.notes = earlier.job.notes;
        match.schedule = Schedule::of(job);
    } else if (has_doubles) {
        refuse(
            "{0} was begun when a book's doubled openings were played, and they no longer are, so "
            "it cannot go on with the same games; `chuhe merge --partial {0}` reports those that "
            "it has",
            earlier.folder.string());
    } else if (stored.size() > 0) {
        match.schedule.join(earlier, allows_changed_engine);
        job.notes = match.schedule.job().notes;
    }
    return job;
}

Merged merge(const Schedule& schedule, const jobs::ShardSet& shards, const GameCallback& on_game,
             const std::stop_token& stop) {
    // Which games count depends on where an SPRT stops, so a silent pass comes first.
    const Merged silent = count_shards(schedule, shards, {}, stop);
    return on_game ? count_shards(schedule, shards, on_game, stop) : silent;
}

}  // namespace chuhe::match
