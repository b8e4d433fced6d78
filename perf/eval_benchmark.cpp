// The evaluation's kernels: the scalar reference, compiled with auto-vectorisation off, and the
// vector code of each tier that this processor has. An item is a move for the updates, and a
// position for the network's output. `vs_scalar` is the ratio of speeds, taken in turns.
#include <algorithm>
#include <chrono>
#include <memory>
#include <string>
#include <vector>

#include "bitboard/movegen.h"
#include "perf/kernels/kernels.h"
#include "perf/support/by_phase.h"
#include "support/random.h"

namespace chuhe::perf {
namespace {

/// Few enough that their sums stay in the cache, as a search's do.
constexpr std::size_t kPositions = 64;

/// No kernel's speed depends on the values of the weights.
const Network& random_network() {
    static const std::unique_ptr<Network> network = [] {
        auto made = std::make_unique<Network>();
        Random random{1};
        const auto fill = [&random](Row<Network::kWidth>& row) {
            for (std::int16_t& lane : row.lanes) {
                lane = static_cast<std::int16_t>(static_cast<int>(random.below(101)) - 50);
            }
        };
        std::ranges::for_each(made->hidden.rows, fill);
        for (Network::Output& output : made->outputs) {
            std::ranges::for_each(output.weights, fill);
        }
        return made;
    }();
    return *network;
}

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
    explicit NetworkUpdates(const Phase& phase) : Updates{phase, random_network().hidden} {}
};

class NetworkOutputs {
public:
    explicit NetworkOutputs(const Phase& phase) {
        for (const Position& position : std::span{phase.positions}.first(kPositions)) {
            positions_.push_back({{}, position.side_to_move(), Network::bucket_of(position)});
            positions_.back().sums.refresh<ScalarKernel>(random_network().hidden, position.setup());
        }
    }

    std::size_t run(const Kernels& kernels) {
        result = kernels.score(random_network(), positions_);
        return positions_.size();
    }

    std::int64_t result = 0;

private:
    std::vector<SummedPosition> positions_;
};

/// The median of five turns, each of a few milliseconds.
template <class Work>
double ratio_to_scalar(Work& work, const Kernels& kernels) {
    const auto speed_of = [&work](const Kernels& runner) {
        const auto start = std::chrono::steady_clock::now();
        std::chrono::duration<double> time{};
        std::size_t items = 0;
        for (; time.count() < 0.005; time = std::chrono::steady_clock::now() - start) {
            items += work.run(runner);
        }
        return static_cast<double>(items) / time.count();
    };
    std::vector<double> ratios(5);
    std::ranges::generate(ratios, [&] { return speed_of(kernels) / speed_of(scalar_kernels()); });
    std::ranges::sort(ratios);
    return ratios[ratios.size() / 2];
}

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
    state.counters["vs_scalar"] = ratio_to_scalar(work, kernels);
}

void add_benchmarks(const std::string& name, const Kernels& kernels) {
    const auto add = [&](const std::string& work, auto function) {
        benchmark::RegisterBenchmark((work + "/" + name).c_str(), function, kernels)
            ->Apply(in_each_phase);
    };
    add("psqt_update", time_kernels<PsqtUpdates>);
    add("network_update", time_kernels<NetworkUpdates>);
    add("network_output", time_kernels<NetworkOutputs>);
}

void add_tier(const Kernels& kernels) {
    add_benchmarks(std::string{kernels.tier}, kernels);
}

}  // namespace
}  // namespace chuhe::perf

int main(int argc, char** argv) {
    using namespace chuhe::perf;
    add_benchmarks("scalar", scalar_kernels());
    add_tier(base_kernels());
#ifdef __x86_64__
    if (__builtin_cpu_supports("x86-64-v3")) {
        add_tier(avx2_kernels());
    }
    if (__builtin_cpu_supports("x86-64-v4")) {
        add_tier(avx512_kernels());
    }
#endif
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) {
        return 2;
    }
    benchmark::RunSpecifiedBenchmarks();
}
