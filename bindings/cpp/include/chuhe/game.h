// Part of <chuhe/chuhe.h>.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "chuhe/position.h"
#include "chuhe/types.h"

namespace chuhe::v1 {

enum class Reason : std::uint8_t {
    None,
    Checkmate,
    Stalemate,
    PerpetualCheck,
    PerpetualChase,
    Repetition,
    MoveLimit,
    InsufficientMaterial
};

struct Verdict {
    Result result = Result::Ongoing;
    Reason reason = Reason::None;
    /// A sentence for people. Empty while the game goes on.
    std::string explanation{};

    [[nodiscard]] bool is_over() const { return result != Result::Ongoing; }
    bool operator==(const Verdict&) const = default;
};

/// A starting position and the moves played from it. A verdict never makes a move illegal, for
/// real games go on past a third occurrence: it is for the caller to stop.
class Game {
public:
    /// From the usual start.
    Game();
    explicit Game(const Position& start);
    /// Throws InputError as Position::from_fen() does.
    [[nodiscard]] static Game from_fen(std::string_view fen);

    Game(const Game& other);
    Game(Game&& other) noexcept;
    Game& operator=(const Game& other);
    Game& operator=(Game&& other) noexcept;
    ~Game();

    /// Throws InputError if the move is illegal, or the game has 10,000 plies.
    void play(Move move);
    /// Plays moves in any notation, such as "h2e2 h9g7": all of them, or, on an InputError, none.
    void play(std::string_view moves);
    /// Takes back the last move. Throws InputError if there is none.
    void undo();

    [[nodiscard]] Position position() const;
    [[nodiscard]] std::vector<Move> moves() const;
    /// As position().legal_moves().
    [[nodiscard]] std::vector<Move> legal_moves() const;
    [[nodiscard]] std::string fen() const;
    [[nodiscard]] std::string start_fen() const;

    /// The referee's verdict on the current position.
    [[nodiscard]] Verdict verdict() const;
    /// A diagram of the current position, with the last move marked.
    [[nodiscard]] std::string svg(Colour at_bottom = Colour::Red) const;

private:
    friend detail::Access;
    struct State;
    explicit Game(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

}  // namespace chuhe::v1
