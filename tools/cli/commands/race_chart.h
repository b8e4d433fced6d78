#pragma once

#include <string>

#include "tools/cli/commands/race_report.h"

namespace chuhe::cli {

/// An SVG document with a panel of bars for each event. A program that was wrong gets no bar.
[[nodiscard]] std::string race_chart(const RaceReport& report);

}  // namespace chuhe::cli
