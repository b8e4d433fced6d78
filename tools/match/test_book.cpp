#include "tools/match/test_book.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <deque>
#include <limits>
#include <optional>

#include "engine/play/random_opening.h"
#include "support/crew.h"
#include "support/random.h"
#include "tools/clients/key_values.h"

namespace chuhe::match {

ScoreRange ScoreRange::parse(std::string_view text) {
    const auto points = [](std::string_view number) {
        return read_whole(number.substr(number.starts_with('+') ? 1 : 0),
                          -Score::kLargestEvaluation, Score::kLargestEvaluation);
    };
    if (const std::size_t dots = text.find(".."); dots != std::string_view::npos) {
        if (const ScoreRange range{points(text.substr(0, dots)), points(text.substr(dots + 2))};
            range.low <= range.high) {
            return range;
        }
    }
    throw InputError{fmt::format("expected LOW..HIGH, such as 60..160, not {}", in_quotes(text))};
}

void TestBook::offer(const GameTree& record) {
    const Game opening = opening_of(record, settings_.plies);
    if (offered_.insert(opening.position().key()).second && !opening.verdict().is_over()) {
        lines_.emplace_back(opening);
    }
}

void TestBook::pick_from_candidates(const Keeper& keep, const std::stop_token& stop) {
    Random random{settings_.seed};
    shuffle(std::span{lines_}, random);
    pick({.size = lines_.size(),
          .patience = lines_.size(),
          .opening = [this](std::uint64_t number) { return lines_[number].game(); }},
         keep, stop);
}

void TestBook::pick_at_random(const Keeper& keep, const std::stop_token& stop) {
    // The moves may stray as far as the range does, or none would reach it.
    const Balance balance{.leeway = std::max({std::abs(settings_.score.low),
                                              std::abs(settings_.score.high), Balance{}.leeway})};
    const auto opening = [&](std::uint64_t number) {
        return OpeningMaker{}.make(Game{}, static_cast<int>(settings_.plies),
                                   Random{Random{settings_.seed}.next() ^ number}.next(), balance);
    };
    pick({.size = std::numeric_limits<std::uint64_t>::max(), .patience = 500, .opening = opening},
         keep, stop);
}

void TestBook::pick(const Supply& supply, const Keeper& keep, const std::stop_token& stop) const {
    std::deque<Engine> judges(static_cast<std::size_t>(settings_.threads));
    for (Engine& judge : judges) {
        judge.set_option(
            "Hash", std::to_string(std::min<std::uint64_t>(1 + (settings_.nodes / 50'000), 64)));
    }
    std::unordered_set<std::uint64_t> kept;
    std::uint64_t failures = 0;
    const auto goes_on = [&] {
        return kept.size() < settings_.count && failures < supply.patience &&
               !stop.stop_requested();
    };
    // A batch is judged at once and then kept in order, so that the threads change nothing.
    for (std::uint64_t first = 0; first < supply.size && goes_on();) {
        std::vector<std::optional<Game>> batch(
            std::min<std::uint64_t>(16 * judges.size(), supply.size - first));
        const auto try_opening = [&](std::size_t i, const Crew::Member& member) {
            Game opening = supply.opening(first + i);
            if (!kept.contains(opening.position().key()) &&
                is_in_range(opening, judges[member.number], member.stop)) {
                batch[i] = std::move(opening);
            }
        };
        Crew{settings_.threads, stop}.for_each_until_stopped(batch.size(), 1, try_opening);

        for (std::size_t i = 0; i < batch.size() && goes_on(); ++i) {
            ++failures;
            if (batch[i] && kept.insert(batch[i]->position().key()).second) {
                failures = 0;
                keep(*batch[i]);
            }
        }
        first += batch.size();
    }
}

bool TestBook::is_in_range(const Game& opening, Engine& judge, const std::stop_token& stop) const {
    judge.new_game();
    const Score score = judge.search(opening, {.nodes = settings_.nodes}, {}, stop).score();
    const int for_red =
        (opening.position().side_to_move() == Colour::Red ? score : -score).points();
    return for_red >= settings_.score.low && for_red <= settings_.score.high;
}

}  // namespace chuhe::match
