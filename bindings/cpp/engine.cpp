#include <algorithm>

#include "bindings/cpp/bridge.h"
#include "chuhe/engine.h"
#include "engine/engine.h"
#include "records/books/open.h"
#include "support/mapped.h"

namespace chuhe::v1 {
namespace {

/// A time too long to matter, such as milliseconds::max(), is cut so that no sum overflows.
Milliseconds usable_time(Milliseconds time, const char* name) {
    if (time.count() < 0) {
        refuse("{} cannot be negative", name);
    }
    return std::min<Milliseconds>(time, std::chrono::years{1});
}

chuhe::Limits inner_limits(const Limits& limits, const chuhe::Position& root) {
    chuhe::Limits inner{.depth = limits.depth, .nodes = limits.nodes};
    if (limits.move_time) {
        inner.move_time = usable_time(*limits.move_time, "the move time");
    }
    if (const std::optional<TimeLeft>& clock = limits.clock) {
        if (clock->moves_to_go < 0) {
            refuse("the moves to go cannot be negative");
        }
        inner.clock = chuhe::TimeLeft{.remaining = usable_time(clock->remaining, "the time left"),
                                      .increment = usable_time(clock->increment, "the increment"),
                                      .moves_to_go = clock->moves_to_go};
    }
    inner.only_moves =
        mapped(limits.moves, [&root](Move move) { return detail::checked_move(root, move); });
    return inner;
}

Report public_report(const chuhe::Report& inner) {
    const auto public_line = [](const chuhe::Variation& line) -> Variation {
        return {line.score.points(), line.score.moves_to_mate(), detail::to_public(line.moves)};
    };
    return {.depth = inner.depth,
            .nodes = inner.nodes,
            .elapsed = inner.elapsed,
            .lines = mapped(inner.lines, public_line),
            .remarks = inner.remarks};
}

}  // namespace

struct Engine::State {
    chuhe::Engine inner{open_books};
};

Engine::Engine() : state_{std::make_unique<State>()} {}
Engine::Engine(Engine&& other) noexcept = default;
Engine& Engine::operator=(Engine&& other) noexcept = default;
Engine::~Engine() = default;

void Engine::set_option(std::string_view name, std::string_view value) {
    state_->inner.set_option(name, value);
}

void Engine::new_game() {
    state_->inner.new_game();
}

Report Engine::search(const Game& game, const Limits& limits,
                      const std::function<void(const Report&)>& on_progress,
                      const std::stop_token& stop, const std::function<bool()>& should_stop) {
    ReportCallback relay;
    if (on_progress) {
        relay = [&](const chuhe::Report& report) { on_progress(public_report(report)); };
    }
    state_->inner.poll_with(should_stop);
    const chuhe::Game& inner = detail::Access::inner(game);
    return public_report(
        state_->inner.search(inner, inner_limits(limits, inner.position()), relay, stop));
}

int Engine::evaluate(const Position& position) const {
    return state_->inner.evaluate(detail::Access::inner(position)).points();
}

}  // namespace chuhe::v1
