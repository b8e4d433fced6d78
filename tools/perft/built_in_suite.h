// The positions on which another generator is tried when the user names none.
#pragma once

#include <string_view>
#include <vector>

#include "tools/boards/suite.h"

namespace chuhe::deep_perft {

struct SuitePart {
    /// Goes on from their number: "positions from seeded random games".
    std::string_view description;
    int depth = 0;
    /// They have no counts. A random one has an origin, and any other a name.
    std::vector<boards::PerftCase> cases{};
};

/// The rules, from the simplest on, and then seeded random positions. They are many, so each part
/// has a depth of its own, which keeps the work in proportion to a count from the start to `depth`.
[[nodiscard]] std::vector<SuitePart> built_in_suite(int depth);

}  // namespace chuhe::deep_perft
