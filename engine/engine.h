#pragma once

#include <memory>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "engine/analyst.h"
#include "engine/book.h"
#include "engine/game.h"
#include "engine/options.h"
#include "eval/contribution.h"
#include "eval/tier.h"
#include "search/limits.h"
#include "search/mate.h"
#include "search/report.h"
#include "search/tree.h"

namespace chuhe {

class SearchControl;

/// Options, a search, and what the search remembers between moves. Engines share nothing, so any
/// number can run in one process. Each is for one thread at a time.
class Engine : public Analyst {
public:
    /// Without `open_books`, the options OwnBook and BookFile are refused.
    explicit Engine(BookOpener open_books = nullptr);
    ~Engine() override;

    /// Sets one of engine_options(). Throws InputError for an unknown name, a bad value or memory
    /// that cannot be had, and then changes nothing.
    void set_option(std::string_view name, std::string_view value) override;

    /// As the option TablebasePath, for tables that are open already. Engines may share them.
    void use_tablebases(std::shared_ptr<const tablebase::Tablebases> tables);
    /// What setting options has given cause to say. Those not taken come with the next search.
    [[nodiscard]] std::vector<std::string> take_remarks();

    /// For a program without a second thread to stop a search from: search() asks `should_stop` on
    /// the calling thread, about every thousand nodes.
    void poll_with(std::function<bool()> should_stop);

    /// Takes now the memory that the first search would. Throws std::bad_alloc.
    void allocate();
    /// Forgets earlier searches.
    void new_game() override;

    /// Searches on the calling thread, with a report after each iteration. A move is found even if
    /// the game's verdict is already in. Throws InputError for limits out of range.
    Report search(const Game& game, const Limits& limits, const ReportCallback& on_progress = {},
                  const std::stop_token& stop_token = {}) override;
    /// The same under a control that the caller has reset, and may stop or end the pondering with.
    Report search_under(SearchControl& control, const Game& game, Limits limits,
                        const ReportCallback& on_progress);

    /// "psqt", or "nnue" and the network's checksum.
    [[nodiscard]] std::string evaluation_name() const;
    /// The static score, for the side to move.
    [[nodiscard]] Score evaluate(const Position& position) const;
    /// What each piece on the board adds to it.
    [[nodiscard]] std::vector<Contribution> explain(const Position& position) const;
    /// The whole tree of a `minimax` or `alphabeta` search to a depth from 1 to kMaxTraceDepth.
    [[nodiscard]] TreeNode trace(const Game& game, Algorithm algorithm, int depth) const;

    static constexpr int kMaxTraceDepth = 3;

private:
    std::unique_ptr<Configuration> state_;
};

/// Proves a forced mate for the side to move, or that there is none. Throws InputError for a number
/// of moves out of range.
[[nodiscard]] MateSolution solve(const Game& game, const MateProblem& problem,
                                 const std::stop_token& stop_token = {});

/// Such as "0.2.0".
[[nodiscard]] std::string_view version();

}  // namespace chuhe
