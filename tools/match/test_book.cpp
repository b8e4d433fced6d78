#include "tools/match/test_book.h"

#include <algorithm>
#include <cstdlib>
#include <deque>
#include <limits>
#include <optional>
#include <unordered_set>

#include "support/crew.h"
#include "support/random.h"
#include "support/refuse.h"
#include "support/values.h"

namespace chuhe::match {

ScoreRange ScoreRange::parse(std::string_view text) {
    const auto points = [](std::string_view number) {
        return read_whole(number, -Score::kLargestEvaluation, Score::kLargestEvaluation);
    };
    if (const std::size_t dots = text.find(".."); dots != std::string_view::npos) {
        if (const ScoreRange range{points(text.substr(0, dots)), points(text.substr(dots + 2))};
            range.low <= range.high) {
            return range;
        }
    }
    refuse("expected LOW..HIGH, such as 60..160, not {}", in_quotes(text));
}

void pick_test_book(const TestBookSettings& settings, std::vector<OpeningLine>* candidates,
                    const std::function<void(const Game&)>& keep, const std::stop_token& stop) {
    constexpr std::uint64_t kMostMissesInARow = 500;
    const ScoreRange range = settings.score;
    const std::uint64_t supply =
        candidates != nullptr ? candidates->size() : std::numeric_limits<std::uint64_t>::max();
    if (Random random{settings.seed}; candidates != nullptr) {
        shuffle(std::span{*candidates}, random);
    }
    // Random moves may stray as far as the range does, or none would reach it.
    const Balance balance{
        .leeway = std::max({std::abs(range.low), std::abs(range.high), Balance{}.leeway})};
    std::deque<Engine> judges(static_cast<std::size_t>(settings.threads));
    for (Engine& judge : judges) {
        judge.set_option(
            "Hash", std::to_string(std::min<std::uint64_t>(1 + (settings.nodes / 50'000), 64)));
    }
    std::unordered_set<std::uint64_t> kept;
    std::uint64_t misses = 0;
    const auto goes_on = [&] {
        return kept.size() < settings.count &&
               (candidates != nullptr || misses < kMostMissesInARow) && !stop.stop_requested();
    };
    // A batch is judged at once and then kept in order, so that the threads change nothing.
    for (std::uint64_t first = 0; first < supply && goes_on();) {
        std::vector<std::optional<Game>> batch(
            std::min<std::uint64_t>(16 * judges.size(), supply - first));
        const auto try_opening = [&](std::size_t i, const Crew::Member& member) {
            Game opening =
                candidates != nullptr
                    ? (*candidates)[first + i].game()
                    : OpeningMaker{}.make(Game{}, static_cast<int>(settings.plies),
                                          seed_of_round(settings.seed, first + i), balance);
            if (kept.contains(opening.position().key())) {
                return;
            }
            Engine& judge = judges[member.number];
            judge.new_game();
            const Score score =
                judge.search(opening, {.nodes = settings.nodes}, {}, member.stop).score();
            const int for_red =
                (opening.position().side_to_move() == Colour::Red ? score : -score).points();
            if (for_red >= range.low && for_red <= range.high) {
                batch[i] = std::move(opening);
            }
        };
        Crew{settings.threads, stop}.for_each_until_stopped(batch.size(), 1, try_opening);

        for (std::size_t i = 0; i < batch.size() && goes_on(); ++i) {
            ++misses;
            if (batch[i] && kept.insert(batch[i]->position().key()).second) {
                misses = 0;
                keep(*batch[i]);
            }
        }
        first += batch.size();
    }
}

}  // namespace chuhe::match
