// Part of <chuhe/chuhe.h>: the search.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "chuhe/game.h"
#include "chuhe/position.h"
#include "chuhe/types.h"

namespace chuhe::v1 {

/// The game clock of the side to move.
struct TimeLeft {
    std::chrono::milliseconds remaining{0};
    std::chrono::milliseconds increment{0};
    /// Moves until more time is added. Zero means that `remaining` is for the whole game.
    int moves_to_go = 0;
};

/// A search ends at the first limit that it meets. With none it runs until it is stopped, or has
/// nothing left to learn.
struct Limits {
    /// From 1 to 240 plies.
    std::optional<int> depth{};
    std::optional<std::uint64_t> nodes{};
    std::optional<std::chrono::milliseconds> move_time{};
    std::optional<TimeLeft> clock{};
    /// If not empty, the search chooses among these, which must be legal.
    std::vector<Move> moves{};
};

struct Variation {
    /// For the side to move, in points: a horse is about 300.
    int score = 0;
    /// Moves until mate: positive if the side to move gives it, negative if it suffers it.
    std::optional<int> mate{};
    /// At least one.
    std::vector<Move> moves{};
};

/// What a search has found so far, or in the end.
struct Report {
    int depth = 0;
    std::uint64_t nodes = 0;
    std::chrono::microseconds elapsed{0};
    /// Best first, as many as the option MultiPV asks for. Empty only if no move is legal.
    std::vector<Variation> lines{};
    /// What a person should know, such as that a tablebase file is damaged.
    std::vector<std::string> remarks{};

    [[nodiscard]] std::optional<Move> best_move() const {
        return lines.empty() ? std::nullopt : std::optional{lines.front().moves.front()};
    }
};

/// Options, a search, and what the search remembers between moves. Engines share nothing, so any
/// number can run at once, but each is for one thread at a time.
class Engine {
public:
    Engine();
    Engine(Engine&& other) noexcept;
    Engine& operator=(Engine&& other) noexcept;
    ~Engine();

    /// The search options of UCI, such as Hash, Threads and MultiPV. Throws InputError for an
    /// unknown name, a bad value, or memory that cannot be had.
    void set_option(std::string_view name, std::string_view value);
    /// Forgets earlier searches.
    void new_game();

    /// Searches on the calling thread. `on_progress` is called there after each iteration, and must
    /// not use this engine; if it throws, the search ends and the exception reaches the caller. A
    /// stop may be requested from any thread, and gives the best move so far. Throws InputError
    /// for limits out of range.
    ///
    /// A program without a second thread can give `should_stop`, which must not throw. It is asked
    /// on the calling thread, about every thousand nodes.
    Report search(const Game& game, const Limits& limits,
                  const std::function<void(const Report&)>& on_progress = {},
                  const std::stop_token& stop = {}, const std::function<bool()>& should_stop = {});

    /// The score without a search, for the side to move.
    [[nodiscard]] int evaluate(const Position& position) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace chuhe::v1
