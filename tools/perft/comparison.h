// Finding where another program's move generator and ours part.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tools/perft/peer.h"
#include "tools/perft/run.h"

namespace chuhe::deep_perft {

struct Difference {
    /// Ends in the position where the two differ.
    Game game;
    /// Legal moves that the peer does not list.
    std::vector<std::string> missing{};
    /// Moves that it lists although they are illegal, or lists twice.
    std::vector<std::string> extra{};

    /// The counts from that position. If no move is missing or extra, the peer contradicts itself:
    /// it counts each move rightly when asked afresh, but not as a part of this tree.
    int depth = 0;
    std::uint64_t our_nodes = 0;
    std::uint64_t their_nodes = 0;

    /// If the peer crashed or hung on that count, what it did, and Breakdown::stripped.
    std::optional<std::string> fault{};
    std::optional<Position> stripped{};
};

struct Comparison {
    std::optional<Difference> difference{};
    /// The deepest count that was compared, and our results for it added up.
    int depth = 0;
    std::uint64_t nodes = 0;
    /// False after a stop request.
    bool complete = true;
};

/// Compares depth 1, 2 and so on up to `depth`, so the difference found is as shallow as any.
[[nodiscard]] Comparison compare(std::span<const Game> games, int depth, Peer& peer,
                                 Counter& counter, const RunOptions& options = {});

/// The same for a suite file, which is taken a batch of positions at a time.
[[nodiscard]] Comparison compare_suite(const std::filesystem::path& path, int depth, Peer& peer,
                                       Counter& counter, const RunOptions& options = {});

}  // namespace chuhe::deep_perft
