#include "engine/engine.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <new>
#include <thread>
#include <utility>

#include "eval/built_in_network.h"
#include "eval/evaluator.h"
#include "eval/network_file.h"
#include "search/parameters.h"
#include "search/plain.h"
#include "search/searcher.h"
#include "search/solver.h"
#include "support/error.h"
#include "support/text.h"

namespace chuhe {
namespace {

/// The number of a Spin option, or the index of a Combo option's choice.
int read_value(const OptionSpec& option, std::string_view text) {
    if (option.kind == OptionSpec::Kind::Combo) {
        for (std::size_t index = 0; index < option.choices.size(); ++index) {
            if (equals_ignoring_case(option.choices[index], text)) {
                return static_cast<int>(index);
            }
        }
        throw InputError{fmt::format("{} must be one of {}, not {}", option.name,
                                     fmt::join(option.choices, ", "), in_quotes(text))};
    }
    const std::optional<int> number = parse_integer<int>(text);
    if (!number || *number < option.min || *number > option.max) {
        throw InputError{fmt::format("{} must be a whole number from {} to {}, not {}", option.name,
                                     option.min, option.max, in_quotes(text))};
    }
    return *number;
}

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

struct Engine::State {
    Searcher searcher;
    SearchSettings settings{.network = &built_in_network(), .move_overhead = Milliseconds{10}};
    bool uses_network = true;
    std::unique_ptr<const Network> loaded_network;
    SearchControl control;
    std::thread thread;

    void set_number(std::string_view name, int value) {
        if (name == "Threads") {
            searcher.set_threads(static_cast<std::size_t>(value));
        } else if (name == "Hash") {
            searcher.set_table_size(static_cast<std::size_t>(value));
        } else if (name == "MultiPV") {
            settings.lines = value;
        } else if (name == "Move Overhead") {
            settings.move_overhead = Milliseconds{value};
        } else if (name == "Algorithm") {
            settings.algorithm = static_cast<Algorithm>(value);
        } else if (name == "Eval") {
            uses_network = value == 1;
            choose_network();
        } else if (name == "Skill Level") {
            change_judgement(settings.skill_level, value);
        } else if (name == "Seed") {
            change_judgement(settings.seed, static_cast<std::uint64_t>(value));
        }
        for (const param::Tunable& tunable : param::tunables()) {
            if (tunable.name == name) {
                *tunable.value = value;
            }
        }
    }

    /// GUIs send "<empty>" for a text that has been left blank.
    void set_network_file(std::string_view path) {
        loaded_network = path.empty() || path == "<empty>" ? nullptr : load_network(path);
        searcher.clear();
        choose_network();
    }

    void choose_network() {
        const Network* network = nullptr;
        if (uses_network) {
            network = loaded_network ? loaded_network.get() : &built_in_network();
        }
        change_judgement(settings.network, network);
    }

    /// The table holds evaluations, which a setting that changes them makes wrong.
    template <class T>
    void change_judgement(T& setting, T value) {
        if (std::exchange(setting, value) != value) {
            searcher.clear();
        }
    }
};

Engine::Engine() : state_{std::make_unique<State>()} {}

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
        if (option->kind == OptionSpec::Kind::Button) {
            state_->searcher.clear();
        } else if (option->kind == OptionSpec::Kind::Text) {
            state_->set_network_file(value);
        } else {
            state_->set_number(option->name, read_value(*option, value));
        }
    } catch (const std::bad_alloc&) {
        throw InputError{fmt::format("cannot allocate the memory for {} {}", option->name, value)};
    }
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
    return state_->searcher.search(root_of(game), limits, state_->settings, state_->control,
                                   on_progress);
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
            const Report report = state.searcher.search(root_of(game), limits, state.settings,
                                                        state.control, on_progress);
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
    const auto evaluator = std::make_unique_for_overwrite<Evaluator>();
    evaluator->reset(position, state_->settings.network);
    return evaluator->evaluate(position);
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
