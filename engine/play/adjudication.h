#pragma once

#include <array>
#include <optional>
#include <string>

#include "engine/game.h"
#include "eval/score.h"

namespace chuhe {

/// A side loses when its score is at most -`score` for `move_count` of its moves in a row; if
/// `two_sided`, only when its opponent has agreed for as long.
struct ResignRule {
    int move_count = 3;
    int score = 600;
    bool two_sided = false;
};

/// From move `move_number` on, a game is drawn when both sides' scores have been within `score` of
/// zero for `move_count` moves each, with no capture among them.
struct DrawRule {
    int move_number = 40;
    int move_count = 8;
    int score = 10;
};

struct Adjudication {
    static constexpr int kMostMoves = Game::kMaxPlies / 2;

    std::optional<ResignRule> resign{};
    std::optional<DrawRule> draw{};
    /// Draws a game after this many moves by each side, not counting the opening.
    std::optional<int> max_moves{};
    /// Draws a game at this move clock. Unlike the rules' move limit, the players do not know of
    /// it.
    std::optional<int> max_idle_plies{};

    [[nodiscard]] std::string text() const;
};

/// How a game ended. Unlike a Verdict, it also covers what happens off the board.
struct Outcome {
    Result result = Result::Ongoing;
    /// Such as "checkmate", "adjudication" or "crash".
    std::string reason{};
    std::string explanation{};
};

/// Follows the scores of one game.
class Adjudicator {
public:
    explicit Adjudicator(const Adjudication& rules) : rules_{rules} {}

    /// Call after each move that an engine makes, with its score for that move. The referee's
    /// verdict comes first. The result is Ongoing until the game ends.
    [[nodiscard]] Outcome after_move(const Game& game, std::optional<Score> score);

private:
    Adjudication rules_;
    /// Each side's latest moves in a row with such a score.
    std::array<int, 2> losing_{};
    std::array<int, 2> winning_{};
    int level_plies_ = 0;
    int plies_ = 0;
};

}  // namespace chuhe
