#include "engine/engine.h"

#include <fmt/format.h>

#include <new>
#include <utility>

#include "engine/configuration.h"
#include "eval/evaluator.h"
#include "eval/network_file.h"
#include "search/plain.h"
#include "search/solver.h"
#include "support/refuse.h"
#include "support/text.h"

namespace chuhe {
namespace {

void check_limits(const Limits& limits) {
    if (limits.depth && (*limits.depth < 1 || *limits.depth > kMaxSearchDepth)) {
        refuse("the depth must be from 1 to {}, not {}", kMaxSearchDepth, *limits.depth);
    }
    if (limits.mate && *limits.mate < 1) {
        refuse("a mate takes at least 1 move, not {}", *limits.mate);
    }
}

Root root_of(const Game& game) {
    return {game.position(), game.history(), game.rules()};
}

}  // namespace

Engine::Engine(BookOpener open_books) : state_{std::make_unique<Configuration>()} {
    state_->books = BookPlay{open_books};
}

Engine::~Engine() = default;

void Engine::set_option(std::string_view name, std::string_view value) {
    const OptionSpec* const option = find_option(name);
    if (option == nullptr) {
        refuse("there is no option {}", in_quotes(name));
    }
    try {
        option->set(*state_, option->read(value));
    } catch (const std::bad_alloc&) {
        refuse("cannot allocate the memory for {} {}", option->name, value);
    }
}

void Engine::use_tablebases(std::shared_ptr<const tablebase::Tablebases> tables) {
    state_->use_tablebases(std::move(tables));
}

std::vector<std::string> Engine::take_remarks() {
    return state_->remarks.take();
}

void Engine::poll_with(std::function<bool()> should_stop) {
    state_->should_stop = std::move(should_stop);
}

void Engine::allocate() {
    state_->searcher.allocate();
}

void Engine::new_game() {
    allocate();
    state_->searcher.clear();
}

Report Engine::search(const Game& game, const Limits& limits, const ReportCallback& on_progress,
                      const std::stop_token& stop_token) {
    SearchControl control;
    control.reset(limits.ponder);
    control.poll_with(state_->should_stop);
    const std::stop_callback on_stop{stop_token, [&control] { control.stop(); }};
    return search_under(control, game, limits, on_progress);
}

Report Engine::search_under(SearchControl& control, const Game& game, Limits limits,
                            const ReportCallback& on_progress) {
    check_limits(limits);
    try {
        if (state_->books.steer(game, limits, state_->settings.seed)) {
            state_->remarks.add("book move");
        }
    } catch (const InputError& damage) {
        state_->remarks.add(damage.what());
    }
    Report report =
        state_->searcher.search(root_of(game), limits, state_->settings, control, on_progress);
    report.remarks = take_remarks();
    return report;
}

std::string Engine::evaluation_name() const {
    const Network* const network = state_->settings.network;
    return network != nullptr ? fmt::format("nnue {:016x}", network->checksum) : "psqt";
}

Score Engine::evaluate(const Position& position) const {
    return evaluate_once(position, state_->settings.network);
}

std::vector<Contribution> Engine::explain(const Position& position) const {
    return contributions(position, state_->settings.network);
}

TreeNode Engine::trace(const Game& game, Algorithm algorithm, int depth) const {
    if (algorithm == Algorithm::Full || depth < 1 || depth > kMaxTraceDepth) {
        refuse("a tree is recorded for minimax or alphabeta, to a depth from 1 to {}",
               kMaxTraceDepth);
    }
    const Limits limits{.depth = depth};
    const SearchSettings settings{.algorithm = algorithm, .network = state_->settings.network};
    const SearchControl control;
    SharedSearch shared{root_of(game), limits, settings, control};
    return trace_plainly(shared);
}

MateSolution solve(const Game& game, const MateProblem& problem,
                   const std::stop_token& stop_token) {
    if (problem.moves < 1 || problem.moves > MateProblem::kMostMoves) {
        refuse("the solver looks for mates in 1 to {} moves, not {}", MateProblem::kMostMoves,
               problem.moves);
    }
    return solve_mate(root_of(game), problem, stop_token);
}

std::string_view version() {
    return CHUHE_VERSION;
}

}  // namespace chuhe
