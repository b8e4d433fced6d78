// Finding where another program's move generator and ours part.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "tools/perft/built_in_suite.h"
#include "tools/perft/peer.h"
#include "tools/perft/run.h"

namespace chuhe::deep_perft {

struct Difference {
    /// Ends in the position where the two differ.
    Game game;
    /// The counts from there. A peer that differs only beyond depth 1 contradicts itself: it counts
    /// each move rightly when asked afresh, but not as a part of this tree.
    int depth = 0;
    std::uint64_t our_nodes = 0;
    std::uint64_t their_nodes = 0;
    /// Legal moves that the peer does not list.
    std::vector<std::string> missing{};
    /// Moves that it lists although they are illegal, or lists twice.
    std::vector<std::string> extra{};

    /// What it did if it crashed or hung on that count, such as "ended with signal 11".
    std::optional<clients::EngineFault> fault{};
    /// The same position with every piece taken off that the bug can do without, if there is any.
    std::optional<Position> stripped{};

    /// That of the PerftCase in which the game starts.
    std::string origin{};
    /// What the peer gets wrong, if that is known.
    std::string rule{};
};

struct Comparison {
    std::optional<Difference> difference{};
    /// The deepest count that was compared, and the sum of the deepest of each position given. With
    /// the built-in suite it is the count from the start.
    int depth = 0;
    std::uint64_t nodes = 0;
    double seconds = 0;
    /// The parts of the built-in suite on which the two agree.
    std::vector<SuitePart> covered{};
    /// How many known counts were checked, and a sentence on each that is wrong.
    std::uint64_t checked = 0;
    std::vector<std::string> wrong_counts{};
    /// False after a stop request.
    bool complete = true;
};

/// For one comparison. It throws InputError if the peer's lines cannot be read.
class Comparer {
public:
    /// Progress is told only for the built-in suite.
    Comparer(Peer& peer, Counter& counter, RunOptions options = {})
        : peer_{peer},
          counter_{counter},
          options_{std::move(options)},
          on_progress_{std::exchange(options_.on_progress, {})} {}

    [[nodiscard]] Comparison compare_game(const Game& game, int depth);
    /// Each position goes to `depth`, or to its deepest count in the file if that is shallower.
    [[nodiscard]] Comparison compare_suite(const std::filesystem::path& path, int depth);
    /// The parts of the built-in suite, and then the start to the full depth.
    [[nodiscard]] Comparison compare_built_in(int depth);

private:
    /// All at depth 1, all at 2 and so on, so that the difference found is as shallow as any. It is
    /// false after a difference or a stop request. For a single case, `game` may say how to get
    /// there.
    bool agree(std::span<const boards::PerftCase> cases, int depth, const Game* game = nullptr);
    void compare(const boards::PerftCase& subject, const Game& game, int depth, bool is_deepest);
    [[nodiscard]] Totals our_totals(const Position& position, int depth) const;
    /// Follows a count that differs down to the position at fault, or to a crash or a hang.
    [[nodiscard]] std::optional<Difference> find(const Game& game, int depth,
                                                 const Totals& ours) const;
    [[nodiscard]] std::optional<Difference> find(const Game& game, int depth) const {
        return find(game, depth, our_totals(game.position(), depth));
    }
    /// Follows a crash or a hang down to the shallowest count that fails in the same way.
    void trace(Difference& found) const;
    /// Takes pieces off for as long as the peer goes wrong in the same way.
    void strip(Difference& found) const;

    Peer& peer_;
    Counter& counter_;
    RunOptions options_;
    std::function<void(double)> on_progress_;
    /// How many counts have been compared, and how many will be if that is known.
    double done_ = 0;
    double whole_ = 0;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    Comparison result_;
};

}  // namespace chuhe::deep_perft
