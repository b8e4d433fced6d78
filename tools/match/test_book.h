// Picks the openings of a test book. The same input and seed give the same book.
#pragma once

#include <cstdint>
#include <functional>
#include <stop_token>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "engine/engine.h"
#include "tools/match/openings.h"

namespace chuhe::match {

/// For Red, with both ends in it.
struct ScoreRange {
    int low = -200;
    int high = 200;

    /// Reads "LOW..HIGH". Throws InputError.
    [[nodiscard]] static ScoreRange parse(std::string_view text);
};

struct TestBookSettings {
    std::size_t count = 1000;
    std::size_t plies = Openings::kUsualRandomPlies;
    ScoreRange score{};
    /// For the search that gives an opening its score.
    std::uint64_t nodes = 20'000;
    std::uint64_t seed = 1;
    int threads = 1;
};

class TestBook {
public:
    using Keeper = std::function<void(const Game& opening)>;

    explicit TestBook(const TestBookSettings& settings) : settings_{settings} {}

    /// Makes the game's opening a candidate, unless it is over or its position is one already.
    void offer(const GameTree& record);
    [[nodiscard]] std::size_t candidates() const { return lines_.size(); }

    /// Both call `keep` for each opening of the book. There are fewer than were asked for if the
    /// candidates run out, if random ones have long failed, or after a stop request.
    void pick_from_candidates(const Keeper& keep, const std::stop_token& stop);
    void pick_at_random(const Keeper& keep, const std::stop_token& stop);

private:
    struct Supply {
        std::uint64_t size = 0;
        /// How many may fail in a row.
        std::uint64_t patience = 0;
        /// It is called from several threads.
        std::function<Game(std::uint64_t)> opening;
    };

    void pick(const Supply& supply, const Keeper& keep, const std::stop_token& stop) const;
    [[nodiscard]] bool is_in_range(const Game& opening, Engine& judge,
                                   const std::stop_token& stop) const;

    TestBookSettings settings_;
    std::vector<OpeningLine> lines_;
    std::unordered_set<std::uint64_t> offered_;
};

}  // namespace chuhe::match
