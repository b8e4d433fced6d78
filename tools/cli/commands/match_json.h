// The parts of the document that `selfplay`, `match` and `merge` print.
#pragma once

#include <span>
#include <string>

#include "tools/cli/json_output.h"
#include "tools/match/ratings.h"
#include "tools/match/standings.h"

namespace chuhe::cli::match_json {

[[nodiscard]] Json game(const match::PlayedGame& played, const match::Schedule& schedule);

/// Everything in the document but the games.
[[nodiscard]] Json summary(const match::Standings& standings, bool complete);

[[nodiscard]] Json rating_list(std::span<const match::Rating> ratings,
                               std::span<const std::string> names);

}  // namespace chuhe::cli::match_json
