#pragma once

#include <cstdint>

#include "search/limits.h"
#include "search/report.h"

namespace chuhe {

struct Network;
namespace tablebase {
class Tablebases;
}

inline constexpr int kMaxSkillLevel = 20;

/// The steps from alpha-beta to the `full` search. They are switched off only to show what each
/// one saves.
struct Techniques {
    bool table = true;
    bool killers = true;
    bool history = true;
    bool aspiration = true;
    bool internal_deepening = true;
    bool quiescence = true;
    /// Pruning, reductions, extensions and the correction of evaluations.
    bool selectivity = true;
    bool policy = true;
};

/// How to search, as opposed to for how long.
struct SearchSettings {
    Algorithm algorithm = Algorithm::Full;
    /// Null for the hand-written evaluation.
    const Network* network = nullptr;
    /// Null for none.
    const tablebase::Tablebases* tablebases = nullptr;
    /// How many of the best moves get a line and an exact score.
    int lines = 1;
    Milliseconds move_overhead{0};
    int skill_level = kMaxSkillLevel;
    /// Varies the mistakes of the lower skill levels.
    std::uint64_t seed = 0;
    Techniques techniques{};
};

}  // namespace chuhe
