#pragma once

#include <string>
#include <vector>

#include "tools/cli/arguments.h"

namespace chuhe::cli {

/// `chuhe merge --ratings`. A path is a work folder, the parent of some, or what `convert` reads.
[[nodiscard]] Exit report_ratings(const std::vector<std::string>& paths, bool json);

}  // namespace chuhe::cli
