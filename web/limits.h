// What one request may ask of the routes.
#pragma once

#include <chrono>
#include <cstddef>

#include "search/limits.h"

namespace chuhe::web {

/// Fewer than the six connections that a browser opens to one server, so that searches never keep
/// its other requests waiting.
inline constexpr std::size_t kMaxSearches = 4;
inline constexpr int kMaxLines = 10;
inline constexpr Milliseconds kMaxSearchTime = std::chrono::minutes{1};
inline constexpr Milliseconds kMaxReviewTimePerMove = std::chrono::seconds{5};
/// More moves than this in one game, variations included, would bring a browser to a halt.
inline constexpr std::size_t kMaxRecordMoves = 100'000;
inline constexpr std::size_t kMaxGamesListed = 200'000;

}  // namespace chuhe::web
