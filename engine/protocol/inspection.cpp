#include "engine/protocol/inspection.h"

#include <fmt/format.h>

#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "bitboard/attacks.h"
#include "bitboard/movegen.h"
#include "bitboard/perft.h"
#include "engine/bench.h"
#include "support/refuse.h"

namespace chuhe::protocol {
namespace {

Limits bench_limits(std::string_view kind, std::string_view amount) {
    constexpr int kLargest = std::numeric_limits<int>::max();
    if (amount.empty()) {
        return {.depth = kBenchDepth};
    }
    if (kind.empty() || kind == "depth") {
        return {.depth = read_whole(amount, 1, kMaxSearchDepth, "depth")};
    }
    if (kind == "nodes") {
        return {.nodes = read_whole<std::uint64_t>(amount, 1, kLargest, kind)};
    }
    if (kind == "movetime") {
        return {.move_time = Milliseconds{read_whole(amount, 1, kLargest, kind)}};
    }
    refuse("bench's limit is 'depth', 'nodes' or 'movetime', not {}", in_quotes(kind));
}

}  // namespace

void print_board(const Context& context, const Game& game, Coordinates coordinates) {
    const Position& position = game.position();
    for (int rank = kRanks - 1; rank >= 0; --rank) {
        std::string row = fmt::format("{:2} ", rank + coordinates.rank_base);
        for (int file = 0; file < kFiles; ++file) {
            row += {' ', position.at({file, rank}).letter()};
        }
        context.say(row);
        if (rank == kRanksPerHalf) {
            context.say("    ~~~~~~~~~~~~~~~~~");
        }
    }
    context.say("    a b c d e f g h i");
    context.say("");
    context.say("Fen: " + game.fen());
    context.say(fmt::format("Key: {:016X}", position.key()));
    std::string squares;
    for (const Square square : checkers(position, position.side_to_move())) {
        squares += (squares.empty() ? "" : " ") + coordinates.text(square);
    }
    context.say("Checkers: " + squares);
}

void print_evaluation(Context& context, const Position& position) {
    context.say(fmt::format("Evaluation: {:+} for {}, the side to move",
                            context.runner.engine().evaluate(position).points(),
                            name_of(position.side_to_move())));
}

void print_perft(const Context& context, const Position& position, Words& words,
                 Coordinates coordinates) {
    const int depth = read_whole(words.take(), 0, kMaxPerftDepth, "the perft depth");
    std::uint64_t total = depth == 0 ? 1 : 0;
    for (const Move move : depth == 0 ? MoveList{} : legal_moves(position)) {
        Position next = position;
        next.make(move);
        const std::uint64_t nodes = perft(next, depth - 1);
        context.say(fmt::format("{}: {}", coordinates.text(move), nodes));
        total += nodes;
    }
    context.say("");
    context.say(fmt::format("Nodes searched: {}", total));
    context.say("");
}

void print_bench(const Context& context, const Game& current, Words& words) {
    // An engine of its own, so that the node count does not depend on the GUI's options.
    Engine engine;
    for (const std::string_view option : {"Hash", "Threads"}) {
        if (!words.empty()) {
            engine.set_option(option, words.take());
        }
    }
    const std::string_view limit = words.take();
    const std::string_view source = words.take();
    if (!source.empty() && source != "default" && source != "current") {
        refuse("bench searches 'default' or 'current', not {}", in_quotes(source));
    }
    const Limits limits = bench_limits(words.take(), limit);
    const BenchResult result =
        run_bench(engine, source == "current" ? std::vector{current} : bench_games(), limits);

    // Testing frameworks look for one or the other of these forms.
    context.log(fmt::format("Total time (ms) : {}", result.elapsed.count() / 1000));
    context.log(fmt::format("Nodes searched  : {}", result.nodes));
    context.log(fmt::format("Nodes/second    : {}", result.nodes_per_second()));
    context.say(fmt::format("{} nodes {} nps", result.nodes, result.nodes_per_second()));
}

}  // namespace chuhe::protocol
