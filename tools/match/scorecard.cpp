#include "tools/match/scorecard.h"

#include <algorithm>
#include <functional>

#include "support/random.h"

namespace chuhe::match {
namespace {

Pairing pairing_of(std::size_t a, std::size_t b) {
    return {std::min(a, b), std::max(a, b)};
}

/// For the engine with the lower number.
std::size_t half_points_in(const Scorecard::Entry& game) {
    const std::size_t for_red = red_half_points(game.result);
    return game.engines[0] < game.engines[1] ? for_red : 2 - for_red;
}

}  // namespace

std::uint64_t Scorecard::Entry::fingerprint() const {
    std::uint64_t sum = checksum;
    for (const std::size_t part : {engines[0], engines[1], red_half_points(result)}) {
        sum = Random{sum}.next() + part;
    }
    return Random{sum}.next();
}

std::size_t red_half_points(Result result) {
    if (result == Result::Draw) {
        return 1;
    }
    return result == Result::RedWins ? 2 : 0;
}

Scoreline Scoreline::reversed() const {
    Scoreline other = *this;
    std::swap(other.wins, other.losses);
    std::ranges::reverse(other.pairs);
    std::ranges::reverse(other.singles);
    return other;
}

Scoreline& Scoreline::operator+=(const Scoreline& other) {
    wins += other.wins;
    draws += other.draws;
    losses += other.losses;
    std::ranges::transform(pairs, other.pairs, pairs.begin(), std::plus{});
    repeated_pairs += other.repeated_pairs;
    std::ranges::transform(singles, other.singles, singles.begin(), std::plus{});
    return *this;
}

void Scorecard::add(const Entry& game) {
    Scoreline& tally = pairings_[pairing_of(game.engines[0], game.engines[1])];
    const std::size_t half_points = half_points_in(game);
    ++*std::array{&tally.losses, &tally.draws, &tally.wins}[half_points];
    ++tally.singles[half_points];
    last_ = game;
}

bool Scorecard::add_return_game(const Entry& game) {
    const Entry first = last_;
    add(game);
    Scoreline& tally = pairings_[pairing_of(game.engines[0], game.engines[1])];
    --tally.singles[half_points_in(first)];
    --tally.singles[half_points_in(game)];
    const std::uint64_t pair = first.fingerprint() + game.fingerprint();
    std::vector<std::uint64_t>& seen = seen_pairs_[pair % seen_pairs_.size()];
    const auto place = std::ranges::lower_bound(seen, pair);
    const bool is_new = place == seen.end() || *place != pair;
    if (is_new) {
        seen.insert(place, pair);
    }
    ++(is_new ? tally.pairs[half_points_in(first) + half_points_in(game)] : tally.repeated_pairs);
    return is_new;
}

Scoreline Scorecard::between(std::size_t engine, std::size_t opponent) const {
    const auto found = pairings_.find(pairing_of(engine, opponent));
    if (found == pairings_.end()) {
        return {};
    }
    return engine < opponent ? found->second : found->second.reversed();
}

Scoreline Scorecard::total(std::size_t engine) const {
    Scoreline sum;
    for (const auto& [pairing, tally] : pairings_) {
        if (pairing[0] == engine || pairing[1] == engine) {
            sum += pairing[0] == engine ? tally : tally.reversed();
        }
    }
    return sum;
}

}  // namespace chuhe::match
