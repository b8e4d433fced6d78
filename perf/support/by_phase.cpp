#include "perf/support/by_phase.h"

#include <array>
#include <cstddef>
#include <utility>

#include "bitboard/movegen.h"
#include "support/random.h"
#include "tools/boards/suite.h"

namespace chuhe::perf {
namespace {

constexpr std::size_t kPositionsPerPhase = 1024;
constexpr std::size_t kLongestLine = 8;

/// `roots` are indices of standard positions.
Phase sample(std::string name, const std::vector<std::size_t>& roots, bool checked) {
    const std::vector<boards::PerftCase> suite = boards::standard_suite();
    Phase phase{.name = std::move(name), .positions = {}};
    for (Random random{1}; phase.positions.size() < kPositionsPerPhase;) {
        Position position = suite[roots[random.below(roots.size())]].position;
        MoveList moves = legal_moves(position);
        for (auto plies = 2 + random.below(kLongestLine - 1); plies > 0 && !moves.empty();
             --plies) {
            position.make(moves[random.below(moves.size())]);
            moves = legal_moves(position);
        }
        if (!moves.empty() && in_check(position) == checked) {
            phase.positions.push_back(position);
        }
    }
    return phase;
}

}  // namespace

const Phase& phase_of(benchmark::State& state) {
    static const std::array<Phase, kPhases> all{
        sample("opening", {0}, false), sample("middlegame", {1, 2, 9}, false),
        sample("endgame", {3, 6, 7, 8}, false), sample("in_check", {1, 2, 3, 4, 7, 9}, true)};
    const Phase& phase = all[static_cast<std::size_t>(state.range(0))];
    state.SetLabel(phase.name);
    return phase;
}

}  // namespace chuhe::perf
