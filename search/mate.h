// What the mate solver is asked, and what it answers.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <vector>

#include "bitboard/move.h"

namespace chuhe {

namespace tablebase {
class Tablebases;
}

struct MateProblem {
    static constexpr int kMostMoves = 120;

    /// Look for a mate in at most this many moves.
    int moves = 60;
    /// The classical kind of problem, in which every move of the attacker gives check.
    bool checks_only = false;
    /// Whether to go on after the first mate, until none can be shorter.
    bool wants_shortest = true;
    std::optional<std::chrono::milliseconds> time{};
    /// Whether to go on after the shortest mate, and try every other first move.
    bool wants_all_first_moves = false;
    const tablebase::Tablebases* tablebases = nullptr;
};

struct MateSolution {
    /// The moves in which the side to move forces mate, whatever the defence.
    std::optional<int> moves{};
    /// All the way to mate, against a defence that takes `moves` moves.
    std::vector<Move> line{};
    /// There is no mate of the kind asked for in this many moves or fewer.
    int ruled_out = 0;
    /// Whether the mate is proved to be the shortest, or it is proved that
    /// there is none within the problem's limit.
    bool complete = false;
    /// The first moves that are known to mate in `moves`, beginning with that of `line`.
    std::vector<Move> first_moves{};
    bool has_all_first_moves = false;
    std::uint64_t nodes = 0;
};

}  // namespace chuhe
