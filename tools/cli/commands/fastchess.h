#pragma once

#include <string>
#include <vector>

namespace chuhe::cli {

/// Puts a command line in the manner of fastchess, with single dashes, into our own flags. Any
/// other comes back as it is. Throws InputError, with what to write instead, for a flag that has no
/// twin.
[[nodiscard]] std::vector<std::string> from_fastchess(std::vector<std::string> arguments);

}  // namespace chuhe::cli
