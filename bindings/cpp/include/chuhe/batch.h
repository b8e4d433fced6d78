// Part of <chuhe/chuhe.h>: many games at once, as arrays of numbers for a learning program.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "chuhe/game.h"
#include "chuhe/types.h"

namespace chuhe::v1 {

/// What an observation holds. Each plane has a byte for each point. In order, they are:
///
///     14 for each position of `history`   Red's pieces in the order of PieceType, then Black's
///      1                                  all ones when Black is to move
///      2 with `repetitions`               all ones if the position occurred before; twice before
///      1 with `clock`                     the move clock, up to 255, on every point
struct Planes {
    /// The latest position comes first. Those before the game's start are empty.
    int history = 1;
    /// When Black is to move, the ranks are reversed and the colours swapped, in the planes and the
    /// actions alike.
    bool mover_view = false;
    bool repetitions = false;
    bool clock = false;

    /// Throws InputError unless `history` is from 1 to 1,000.
    [[nodiscard]] std::size_t count() const;
};

/// Fills in the planes of each game, finished or not, and Batch::kActions flags for its legal
/// actions. Throws InputError for a span of the wrong size.
void observe(std::span<const Game* const> games, const Planes& planes,
             std::span<std::uint8_t> observations, std::span<bool> masks);

/// Games that each take one move in a step. One that ends starts again at once.
///
/// A point's number is 9 * rank + file. The actions are the moves that some piece could ever make,
/// numbered from 0 in the order of their first points, and then of their second.
class Batch {
public:
    static constexpr std::size_t kActions = 2086;
    /// For the default Planes.
    static constexpr std::size_t kPlanes = 15;
    static constexpr std::size_t kObservationSize = kPlanes * 90;

    /// Both throw InputError for what is no action.
    [[nodiscard]] static int action_of(Move move);
    [[nodiscard]] static Move move_of(std::int64_t action);

    /// All that a batch holds at one index.
    struct Slot {
        /// What it starts again from.
        Game start;
        Game game = start;
        /// The last game that ended there, with its last move played.
        std::optional<Game> finished{};
    };

    /// Throws InputError if `start` is over already, or `threads` is not from 1 to 1,024.
    explicit Batch(std::size_t size, const Game& start = {}, const Planes& planes = {},
                   int threads = 1);
    Batch(const Batch& other);
    Batch(Batch&& other) noexcept;
    Batch& operator=(const Batch& other);
    Batch& operator=(Batch&& other) noexcept;
    ~Batch();

    [[nodiscard]] std::size_t size() const;
    /// These throw InputError past the end, and set() for a start or a game that is over.
    [[nodiscard]] Game game(std::size_t index) const;
    [[nodiscard]] Slot slot(std::size_t index) const;
    void set(std::size_t index, const Slot& slot);

    /// Starts every game again.
    void reset();
    /// Plays an action in each game. A reward is for the side that moved: 1 or -1 if the game is
    /// now won or lost, and else 0. Throws InputError, naming the game, if any action is illegal.
    void step(std::span<const std::int64_t> actions, std::span<float> rewards,
              std::span<bool> ended);
    /// As chuhe::observe(). Like step(), it throws InputError for a span of the wrong size.
    void observe(std::span<std::uint8_t> observations, std::span<bool> masks) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace chuhe::v1
