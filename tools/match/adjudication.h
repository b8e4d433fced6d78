#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "tools/clients/player.h"

namespace chuhe::match {

/// A side loses when its score is at most -`score` for `move_count` of its moves in a row; if
/// `two_sided`, only when its opponent has agreed for as long.
struct ResignRule {
    int move_count = 3;
    int score = 600;
    bool two_sided = false;

    /// Reads "movecount=3 score=600 twosided=true". Throws InputError.
    [[nodiscard]] static ResignRule parse(std::string_view text);
};

/// From move `move_number` on, a game is drawn when both sides' scores have been within `score` of
/// zero for `move_count` moves each, with no capture among them.
struct DrawRule {
    int move_number = 40;
    int move_count = 8;
    int score = 10;

    /// Reads "movenumber=40 movecount=8 score=10". Throws InputError.
    [[nodiscard]] static DrawRule parse(std::string_view text);
};

struct Adjudication {
    std::optional<ResignRule> resign{};
    std::optional<DrawRule> draw{};
    /// Draws a game after this many moves by each side, not counting the opening.
    std::optional<int> max_moves{};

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

    /// Call after each move that an engine makes, with its score for that move.
    [[nodiscard]] std::optional<Outcome> after_move(const Game& game, std::optional<Score> score);

private:
    Adjudication rules_;
    /// Each side's latest moves in a row with such a score.
    std::array<int, 2> losing_{};
    std::array<int, 2> winning_{};
    int level_plies_ = 0;
    int plies_ = 0;
};

}  // namespace chuhe::match
