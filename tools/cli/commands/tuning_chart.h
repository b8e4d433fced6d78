#pragma once

#include <string>

#include "tools/match/tuner.h"

namespace chuhe::cli {

/// An SVG document with a panel for the course of each parameter.
[[nodiscard]] std::string tuning_chart(const match::Tuner& tuner);

}  // namespace chuhe::cli
