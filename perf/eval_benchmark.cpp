// The evaluation's kernels: the scalar reference, compiled with auto-vectorisation off, and the
// vector code of each tier that this processor has. An item is a move for the updates, and a
// position for the network's output. `vs_scalar` is the ratio of speeds, taken in turns.
#include <chrono>
#include <string>
#include <vector>

#include "bitboard/movegen.h"
#include "eval/built_in_network.h"
#include "eval/kernels.h"
#include "perf/kernels/kernels.h"
#include "perf/support/by_phase.h"
#include "tools/boards/race.h"

namespace chuhe::perf {
namespace {

/// Few enough that their sums stay in the cache, as a search's do.
constexpr std::size_t kPositions = 64;
constexpr std::chrono::milliseconds kTurn{5};

std::vector<Network::Sums> network_sums(const Position& position) {
    const Network& network = built_in_network();
    std::vector<Network::Sums> sums(network.blocks.size());
    network.refresh<ScalarKernel>(sums, {position, network.shape.has_relations});
    return sums;
}

struct PsqtUpdate {
    static constexpr auto kKernel = &Kernels::update_psqt;
    static const psqt::Weights& weights() { return psqt::kWeights; }
    static psqt::Sums sums_of(const Position& position) {
        psqt::Sums sums;
        sums.refresh<ScalarKernel>(weights(), position);
        return sums;
    }
    static Change change_by(Move move, Position position) { return position.make(move); }
};

/// Of the first block, and without the finding of the inputs.
struct NetworkUpdate {
    static constexpr auto kKernel = &Kernels::update_network;
    static const Network::Block& weights() { return built_in_network().blocks[0]; }
    static Network::Sums sums_of(const Position& position) { return network_sums(position)[0]; }
    static InputChange change_by(Move move, Position position) {
        AttackMapStack maps;
        maps.reset(position, 1);
        const Inputs before{position, true};
        position.make(move);
        maps.push(move);
        Inputs after;
        after.read(position, maps.of(position));
        return after.since(before);
    }
};

/// Makes every legal move of each position, from that position's sums.
template <class Update>
class Updates {
public:
    using Sums = decltype(Update::sums_of(Position::start()));

    explicit Updates(const Phase& phase) {
        for (const Position& position : std::span{phase.positions}.first(kPositions)) {
            Node& node = nodes_.emplace_back(Node{Update::sums_of(position), {}});
            for (const Move move : legal_moves(position)) {
                node.changes.push_back(Update::change_by(move, position));
            }
        }
    }

    std::size_t run(const Kernels& kernels) {
        std::size_t moves = 0;
        for (const Node& node : nodes_) {
            (kernels.*Update::kKernel)(Update::weights(), node.sums, node.changes, result);
            moves += node.changes.size();
        }
        return moves;
    }

    std::vector<Sums> result = std::vector<Sums>(MoveList::kCapacity);

private:
    struct Node {
        Sums sums;
        std::vector<decltype(Update::change_by(Move{}, Position::start()))> changes;
    };
    std::vector<Node> nodes_;
};

class NetworkOutputs {
public:
    explicit NetworkOutputs(const Phase& phase) {
        for (const Position& position : std::span{phase.positions}.first(kPositions)) {
            positions_.push_back(
                {network_sums(position), position.side_to_move(), OutputBucket{position}});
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
    const std::vector runners{boards::repeating([&](std::size_t) { return work.run(kernels); }),
                              boards::repeating([&](std::size_t) { return work.run(scalar); })};
    const auto speeds = boards::race(runners, 1, {.shortest_round = kTurn}).speeds;
    state.counters["vs_scalar"] = speeds[0].median / speeds[1].median;
}

void add_benchmarks(const Kernels& kernels, const char* name = nullptr) {
    const auto add = [&](const std::string& work, auto function) {
        benchmark::RegisterBenchmark((work + "/" + std::string{name ? name : kernels.tier}).c_str(),
                                     function, kernels)
            ->Apply(in_each_phase);
    };
    add("psqt_update", time_kernels<Updates<PsqtUpdate>>);
    add("network_update", time_kernels<Updates<NetworkUpdate>>);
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
