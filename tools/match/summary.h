// A match's standings in words.
#pragma once

#include <span>
#include <string>

#include "tools/match/ratings.h"
#include "tools/match/standings.h"

namespace chuhe::match {

/// One short line, such as "+12 =30 -8, Elo +27.9 +/- 58.1, LLR 0.42".
[[nodiscard]] std::string progress_text(const Standings& standings);

/// The final report in whole lines: the statistics of two engines, or a cross-table for more.
[[nodiscard]] std::string summary_text(const Standings& standings);

/// A table for each group of engines that have met.
[[nodiscard]] std::string rating_list_text(std::span<const Rating> ratings,
                                           std::span<const std::string> names);

/// A line that says how many pairs count only once, or nothing.
[[nodiscard]] std::string repeats_text(const Scorecard& scorecard);

/// A line that names the engines whose programs changed during the match, or nothing.
[[nodiscard]] std::string changes_text(const Schedule& schedule);

}  // namespace chuhe::match
