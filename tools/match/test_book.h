// Picks the openings of a test book. The same input and seed give the same book.
#pragma once

#include <cstdint>
#include <functional>
#include <stop_token>
#include <string_view>
#include <vector>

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

/// Calls `keep` for each opening of the book: from the candidates, which it shuffles, or from
/// random moves if that is null. There are fewer than were asked for if the candidates run out, if
/// random ones have long failed, or after a stop request.
void pick_test_book(const TestBookSettings& settings, std::vector<OpeningLine>* candidates,
                    const std::function<void(const Game&)>& keep, const std::stop_token& stop);

}  // namespace chuhe::match
