// Whether and where another program goes wrong, as `perft --against` and `bench --against` show it.
#pragma once

#include <string>

#include "tools/cli/arguments.h"
#include "tools/cli/json_output.h"
#include "tools/perft/comparison.h"

namespace chuhe::cli {

void print_difference(const deep_perft::Difference& difference, const std::string& peer);
[[nodiscard]] Json difference_document(const deep_perft::Difference& difference);

[[nodiscard]] Exit print_comparison(const deep_perft::Comparison& comparison,
                                    const std::string& peer, bool json);

}  // namespace chuhe::cli
