#include "engine/engine.h"

#include <fmt/format.h>

#include <new>
#include <thread>
#include <utility>

#include "engine/configuration.h"
#include "eval/evaluator.h"
#include "eval/network_file.h"
#include "search/plain.h"
#include "search/solver.h"
#include "support/error.h"
#include "support/text.h"

namespace chuhe {
namespace {

void check_limits(const Limits& limits) {
    if (limits.depth && (*limits.depth < 1 || *limits.depth > kMaxSearchDepth)) {
        throw InputError{
            fmt::format("the depth must be from 1 to {}, not {}", kMaxSearchDepth, *limits.depth)};
    }
    if (limits.mate && *limits.mate < 1) {
        throw InputError{fmt::format("a mate takes at least 1 move, not {}", *limits.mate)};
    }
}

Root root_of(const Game& game) {
    return {game.position(), game.history(), game.rules()};
}

}  // namespace

struct Engine::State : Configuration {
    SearchControl control;
    std::thread thread;

    Report think(const Game& game, Limits limits, const ReportCallback& on_progress) {
        try {
            if (books.steer(game, limits, settings.seed)) {
                remarks.add("book move");
            }
        } catch (const InputError& damage) {
            remarks.add(damage.what());
        }
        Report report = searcher.search(root_of(game), limits, settings, control, on_progress);
        report.remarks = remarks.take();
        return report;
    }
};

Engine::Engine(BookOpener open_books) : state_{std::make_unique<State>()} {
    state_->books = BookPlay{open_books};
}

Engine::~Engine() {
    stop();
    wait();
}

void Engine::set_option(std::string_view name, std::string_view value) {
    const OptionSpec* const option = find_option(name);
    if (option == nullptr) {
        throw InputError{"there is no option " + in_quotes(name)};
    }
    wait();
    try {
        option->set(*state_, option->read(value));
    } catch (const std::bad_alloc&) {
        throw InputError{fmt::format("cannot allocate the memory for {} {}", option->name, value)};
    }
}

void Engine::use_tablebases(std::shared_ptr<const tablebase::Tablebases> tables) {
    wait();
    state_->use_tablebases(std::move(tables));
}

std::vector<std::string> Engine::take_remarks() {
    return state_->remarks.take();
}

void Engine::new_game() {
    wait();
    state_->searcher.allocate();
    state_->searcher.clear();
}

Report Engine::search(const Game& game, const Limits& limits, const ReportCallback& on_progress,
                      const std::stop_token& stop_token) {
    check_limits(limits);
    wait();
    state_->control.reset(limits.ponder);
    const std::stop_callback on_stop{stop_token, [this] { stop(); }};
    return state_->think(game, limits, on_progress);
}

void Engine::start(const Game& game, const Limits& limits, ReportCallback on_progress,
                   ReportCallback on_done) {
    check_limits(limits);
    wait();
    State& state = *state_;
    state.control.reset(limits.ponder);
    // Here a failure still reaches the caller.
    state.searcher.allocate();
    state.thread = std::thread{
        [&state, game, limits, on_progress = std::move(on_progress), on_done = std::move(on_done)] {
            const Report report = state.think(game, limits, on_progress);
            if (on_done) {
                on_done(report);
            }
        }};
}

void Engine::stop() {
    state_->control.stop();
}

void Engine::ponder_hit() {
    state_->control.ponder_hit();
}

void Engine::wait() {
    if (state_->thread.joinable()) {
        state_->thread.join();
    }
}

std::string Engine::evaluation_name() const {
    const Network* const network = state_->settings.network;
    return network != nullptr ? fmt::format("nnue {:016x}", checksum_of(*network)) : "psqt";
}

Score Engine::evaluate(const Position& position) const {
    Evaluator evaluator;
    evaluator.reset(position, state_->settings.network);
    return evaluator.evaluate(position);
}

std::vector<Contribution> Engine::explain(const Position& position) const {
    return contributions(position, state_->settings.network);
}

TreeNode Engine::trace(const Game& game, Algorithm algorithm, int depth) const {
    if (algorithm == Algorithm::Full || depth < 1 || depth > kMaxTraceDepth) {
        throw InputError{
            fmt::format("a tree is recorded for minimax or alphabeta, to a depth from 1 to {}",
                        kMaxTraceDepth)};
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
        throw InputError{fmt::format("the solver looks for mates in 1 to {} moves, not {}",
                                     MateProblem::kMostMoves, problem.moves)};
    }
    return solve_mate(root_of(game), problem, stop_token);
}

std::string_view version() {
    return CHUHE_VERSION;
}

}  // namespace chuhe
