// A match's standings in words.
#pragma once

#include <string>

#include "tools/match/standings.h"

namespace chuhe::match {

/// One short line, such as "+12 =30 -8, Elo +27.9 +/- 58.1, LLR 0.42".
[[nodiscard]] std::string progress_text(const Standings& standings);

/// The final report in whole lines: the statistics of two engines, or a cross-table for more.
[[nodiscard]] std::string summary_text(const Standings& standings);

}  // namespace chuhe::match
