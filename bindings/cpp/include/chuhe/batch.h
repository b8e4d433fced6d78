// Part of <chuhe/chuhe.h>: many games at once, as arrays of numbers for a learning program.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "chuhe/game.h"
#include "chuhe/types.h"

namespace chuhe::v1 {

/// Games that each take one move in a step. One that ends starts again at once.
///
/// A point's number is 9 * rank + file. The actions are the moves that some piece could ever make,
/// numbered from 0 in the order of their first points, and then of their second.
class Batch {
public:
    static constexpr std::size_t kActions = 2086;
    /// Red's pieces in the order of PieceType, then Black's, and a plane that is all ones when
    /// Black is to move. Each has a byte for each point.
    static constexpr std::size_t kPlanes = 15;
    static constexpr std::size_t kObservationSize = kPlanes * 90;

    /// Both throw InputError for what is no action.
    [[nodiscard]] static int action_of(Move move);
    [[nodiscard]] static Move move_of(std::int64_t action);

    /// Throws InputError if `start` is over already.
    explicit Batch(std::size_t size, const Game& start = {});
    Batch(Batch&& other) noexcept;
    Batch& operator=(Batch&& other) noexcept;
    ~Batch();

    [[nodiscard]] std::size_t size() const;
    /// Throws InputError past the end.
    [[nodiscard]] Game game(std::size_t index) const;

    /// Starts every game again.
    void reset();
    /// Plays an action in each game. A reward is for the side that moved: 1 or -1 if the game is
    /// now won or lost, and else 0. Throws InputError, naming the game, if any action is illegal.
    void step(std::span<const std::int64_t> actions, std::span<float> rewards,
              std::span<bool> ended);
    /// Fills in kObservationSize bytes for each game, and kActions flags for its legal actions.
    /// Like step(), it throws InputError for a span of the wrong size.
    void observe(std::span<std::uint8_t> observations, std::span<bool> masks) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace chuhe::v1
