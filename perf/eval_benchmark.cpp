// The evaluation's kernels: the scalar reference, compiled with auto-vectorisation off, and the
// vector code of each tier that this processor has. An item is a move for the updates, and a
// position for the network's output. `vs_scalar` is the ratio of speeds, taken in turns.
#include <chrono>
#include <string>
#include <vector>

#include "bitboard/movegen.h"
#include "eval/built_in_network.h"
#include "perf/kernels/kernels.h"
#include "perf/support/by_phase.h"
#include "tools/boards/race.h"

namespace chuhe::perf {
namespace {

/// Few enough that their sums stay in the cache, as a search's do.
constexpr std::size_t kPositions = 64;
constexpr std::chrono::milliseconds kTurn{5};

/// Makes every legal move of each position, from that position's sums.
template <class Sums, std::size_t Width, auto Kernel>
class Updates {
public:
    Updates(const Phase& phase, const Weights<Width>& weights) : weights_{weights} {
        for (Position position : std::span{phase.positions}.first(kPositions)) {
            Node& node = nodes_.emplace_back();
            node.sums.template refresh<ScalarKernel>(weights, position.setup());
            for (const Move move : legal_moves(position)) {
                node.changes.push_back(position.make(move));
                position.unmake(node.changes.back());
            }
        }
    }

    std::size_t run(const Kernels& kernels) {
        std::size_t moves = 0;
        for (const Node& node : nodes_) {
            (kernels.*Kernel)(weights_, node.sums, node.changes, result);
            moves += node.changes.size();
        }
        return moves;
    }

    std::vector<Sums> result = std::vector<Sums>(MoveList::kCapacity);

private:
    struct Node {
        Sums sums;
        std::vector<Change> changes;
    };
    const Weights<Width>& weights_;
    std::vector<Node> nodes_;
};

struct PsqtUpdates : Updates<psqt::Sums, psqt::kWidth, &Kernels::update_psqt> {
    explicit PsqtUpdates(const Phase& phase) : Updates{phase, psqt::kWeights} {}
};

struct NetworkUpdates : Updates<Network::Sums, Network::kWidth, &Kernels::update_network> {
    explicit NetworkUpdates(const Phase& phase) : Updates{phase, built_in_network().hidden} {}
};

class NetworkOutputs {
public:
    explicit NetworkOutputs(const Phase& phase) {
        for (const Position& position : std::span{phase.positions}.first(kPositions)) {
            positions_.push_back({{}, position.side_to_move(), Network::bucket_of(position)});
            positions_.back().sums.refresh<ScalarKernel>(built_in_network().hidden,
                                                         position.setup());
        }
    }

    std::size_t run(const Kernels& kernels) {
        result = kernels.score(built_in_network(), positions_);
        return positions_.size();
    }

    std::int64_t result = 0;

private:
    std::vector<SummedPosition> positions_;
};

template <class Work>
void time_kernels(benchmark::State& state, const Kernels& kernels) {
    Work work{phase_of(state)};
    Work reference = work;
    work.run(kernels);
    reference.run(scalar_kernels());
    if (work.result != reference.result) {
        state.SkipWithError("the result differs from the scalar reference's");
        return;
    }
    const std::span once{&work, 1};
    time_each(state, once, [&kernels](Work& subject) { return subject.run(kernels); });

    const Kernels scalar = scalar_kernels();
    const std::vector<boards::Runner> runners{{[&](std::size_t) { return work.run(kernels); }},
                                              {[&](std::size_t) { return work.run(scalar); }}};
    const auto speeds = boards::race(runners, 1, {.shortest_round = kTurn}).speeds;
    state.counters["vs_scalar"] = speeds[0].median / speeds[1].median;
}

void add_benchmarks(const Kernels& kernels, const char* name = nullptr) {
    const auto add = [&](const std::string& work, auto function) {
        benchmark::RegisterBenchmark((work + "/" + std::string{name ? name : kernels.tier}).c_str(),
                                     function, kernels)
            ->Apply(in_each_phase);
    };
    add("psqt_update", time_kernels<PsqtUpdates>);
    add("network_update", time_kernels<NetworkUpdates>);
    add("network_output", time_kernels<NetworkOutputs>);
}

}  // namespace
}  // namespace chuhe::perf

int main(int argc, char** argv) {
    using namespace chuhe::perf;
    add_benchmarks(scalar_kernels(), "scalar");
    add_benchmarks(base_kernels());
#ifdef __x86_64__
    if (__builtin_cpu_supports("x86-64-v3")) {
        add_benchmarks(avx2_kernels());
    }
    if (__builtin_cpu_supports("x86-64-v4")) {
        add_benchmarks(avx512_kernels());
    }
#endif
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) {
        return 2;
    }
    benchmark::RunSpecifiedBenchmarks();
}
