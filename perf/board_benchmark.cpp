// The production board, piece by piece. An item is a node for perft, a piece for attacks, a move
// for making and for checks, and otherwise a position.
#include <vector>

#include "bitboard/attacks.h"
#include "bitboard/movegen.h"
#include "bitboard/perft.h"
#include "perf/support/by_phase.h"

namespace chuhe::perf {
namespace {

using benchmark::DoNotOptimize;

void perft_to_depth_4(benchmark::State& state) {
    time_each(state, phase_of(state).positions,
              [](const Position& position) { return perft(position, 4); });
}

template <PieceType Type>
void attacks(benchmark::State& state) {
    time_each(state, phase_of(state).positions, [](const Position& position) {
        for (const Square from : position.pieces(Type)) {
            if constexpr (Type == PieceType::Horse) {
                DoNotOptimize(horse_targets(position, from));
            } else {
                DoNotOptimize(slider_targets<Type>(position, from));
            }
        }
        return position.pieces(Type).count();
    });
}

void attackers_of_each_piece(benchmark::State& state) {
    time_each(state, phase_of(state).positions, [](const Position& position) {
        const Bitboard targets = position.pieces(opposite(position.side_to_move()));
        for (const Square target : targets) {
            DoNotOptimize(attackers_of(position, target, position.side_to_move()));
        }
        return targets.count();
    });
}

template <auto Function>
void generate(benchmark::State& state) {
    time_each(state, phase_of(state).positions, [](const Position& position) {
        DoNotOptimize(Function(position));
        return 1;
    });
}

/// Times `work` on every legal move of the phase.
template <class Work>
void time_moves(benchmark::State& state, Work work) {
    struct Node {
        Position position;
        MoveList moves;
    };
    std::vector<Node> nodes;
    for (const Position& position : phase_of(state).positions) {
        nodes.push_back({position, legal_moves(position)});
    }
    time_each(state, nodes, [work](Node& node) {
        for (const Move move : node.moves) {
            work(node.position, move);
        }
        return node.moves.size();
    });
}

void make_and_unmake(benchmark::State& state) {
    time_moves(state, [](Position& position, Move move) {
        const Change change = position.make(move);
        DoNotOptimize(&position);
        position.unmake(change);
    });
}

void copy_and_make(benchmark::State& state) {
    time_moves(state, [](Position copy, Move move) {
        copy.make(move);
        DoNotOptimize(&copy);
    });
}

void test_for_check(benchmark::State& state) {
    time_moves(state, [](const Position& position, Move move) {
        DoNotOptimize(gives_check(position, move));
    });
}

BENCHMARK(perft_to_depth_4)->Apply(in_each_phase);
BENCHMARK(attacks<PieceType::Chariot>)->Apply(in_each_phase);
BENCHMARK(attacks<PieceType::Cannon>)->Apply(in_each_phase);
BENCHMARK(attacks<PieceType::Horse>)->Apply(in_each_phase);
BENCHMARK(attackers_of_each_piece)->Apply(in_each_phase);
BENCHMARK(generate<legal_moves>)->Apply(in_each_phase);
BENCHMARK(generate<legal_captures>)->Apply(in_each_phase);
BENCHMARK(generate<legal_quiets>)->Apply(in_each_phase);
BENCHMARK(generate<count_legal_moves>)->Apply(in_each_phase);
BENCHMARK(make_and_unmake)->Apply(in_each_phase);
BENCHMARK(copy_and_make)->Apply(in_each_phase);
BENCHMARK(test_for_check)->Apply(in_each_phase);

}  // namespace
}  // namespace chuhe::perf
