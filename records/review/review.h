// The engine's opinion of each move of a game.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "engine/book.h"
#include "engine/engine.h"
#include "eval/wdl.h"

namespace chuhe {

enum class Judgement : std::uint8_t { Best, Good, Inaccuracy, Mistake, Blunder };

/// "best", "good", "inaccuracy", "mistake" or "blunder".
[[nodiscard]] std::string_view name_of(Judgement judgement);

/// For a move that is not the engine's own, and gave away this much winning_chance(). Points would
/// not do: losing a horse decides a level game, but hardly matters two chariots ahead.
[[nodiscard]] Judgement judge_loss(double lost_chance);

/// The judgement of a move that scores `played`, less than the `best`. It goes by the chance that
/// was lost, but a mate counts even in a game that was all but decided.
[[nodiscard]] Judgement judge_scores(Score best, Score played);

/// Scores are for the mover, and count a mate from before the move.
struct MoveReview {
    Move move{};
    Colour mover = Colour::Red;
    Score score{};
    /// The engine's line from the same position. It has a move, and scores at least `score`.
    Variation best{};
    int depth = 0;
    double lost_chance = 0;
    Judgement judgement = Judgement::Best;
    bool is_in_book = false;
    /// Whether it is the first move that the book lacks, in a game that began in the book.
    bool leaves_book = false;
    /// What the engine had to say besides, such as that it was started again.
    std::vector<std::string> remarks{};

    [[nodiscard]] Score score_for_red() const { return mover == Colour::Red ? score : -score; }
    [[nodiscard]] bool is_fault() const { return judgement >= Judgement::Inaccuracy; }
};

struct SideSummary {
    int moves = 0;
    int best_moves = 0;
    int inaccuracies = 0;
    int mistakes = 0;
    int blunders = 0;
    /// Winning chance lost per move.
    double mean_loss = 0;

    /// From 0 to 1. It is 1 without a loss, and each 7% lost a move halves it.
    [[nodiscard]] double accuracy() const { return std::exp2(-mean_loss / 0.07); }
};

struct Review {
    /// One for each ply from the start; fewer than the game has if the review was stopped.
    std::vector<MoveReview> moves{};
    bool complete = false;

    [[nodiscard]] SideSummary summary(Colour side) const;
};

/// Called on the reviewing thread after each move, with how many are done and how many there are.
using ReviewProgress = std::function<void(const MoveReview&, std::size_t done, std::size_t total)>;

/// Searches each position within `limits`, and again for the move played if that is not the best.
/// A mistake or blunder stands only if a deeper search agrees, and a well-played move of the book
/// is no fault. A stop keeps the moves that are finished.
[[nodiscard]] Review review_game(Analyst& engine, const Book& book, const Game& game,
                                 const Limits& limits, const ReviewProgress& on_progress = {},
                                 const std::stop_token& stop_token = {});

}  // namespace chuhe
