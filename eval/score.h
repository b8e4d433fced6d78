#pragma once

#include <optional>

namespace chuhe {

/// The deepest ply that any search reaches.
inline constexpr int kMaxPly = 250;

/// How good a position is for the side to move, in points: a horse is about 300.
///
/// Above every evaluation come wins by the repetition rules, and above those, mates. A win by the
/// rules depends on the path taken, so it is never announced as a mate. Nearer wins score higher.
/// A score plus a margin is a score, and the difference of two scores is a margin.
class Score {
public:
    static constexpr int kLargestEvaluation = 19'000;

    constexpr Score() = default;
    constexpr explicit Score(int points) : points_{points} {}

    [[nodiscard]] static constexpr Score draw() { return Score{0}; }
    [[nodiscard]] static constexpr Score infinite() { return Score{kMate + 1}; }
    [[nodiscard]] static constexpr Score mate_in(int plies) { return Score{kMate - plies}; }
    [[nodiscard]] static constexpr Score mated_in(int plies) { return -mate_in(plies); }
    [[nodiscard]] static constexpr Score win_by_rule_in(int plies) {
        return Score{kWinByRule - plies};
    }

    [[nodiscard]] constexpr int points() const { return points_; }
    [[nodiscard]] constexpr bool is_win() const { return points_ > kLargestEvaluation; }
    [[nodiscard]] constexpr bool is_loss() const { return points_ < -kLargestEvaluation; }
    [[nodiscard]] constexpr bool is_decisive() const { return is_win() || is_loss(); }
    /// Whether either side mates.
    [[nodiscard]] constexpr bool is_mate() const { return magnitude() >= kMate - (2 * kMaxPly); }
    /// Meaningful when is_mate().
    [[nodiscard]] constexpr int plies_to_mate() const { return kMate - magnitude(); }

    /// Moves until mate: positive if the side to move gives it, negative if it suffers it, and zero
    /// if it has lost already.
    [[nodiscard]] constexpr std::optional<int> moves_to_mate() const {
        if (!is_mate()) {
            return std::nullopt;
        }
        return is_win() ? (plies_to_mate() + 1) / 2 : -(plies_to_mate() / 2);
    }

    constexpr Score operator-() const { return Score{-points_}; }
    constexpr Score operator+(int margin) const { return Score{points_ + margin}; }
    constexpr Score operator-(int margin) const { return Score{points_ - margin}; }
    constexpr int operator-(Score other) const { return points_ - other.points_; }

    // Spelt out, because GCC 12 makes slower code of a defaulted three-way comparison.
    constexpr bool operator==(const Score&) const = default;
    constexpr bool operator<(Score other) const { return points_ < other.points_; }
    constexpr bool operator>(Score other) const { return points_ > other.points_; }
    constexpr bool operator<=(Score other) const { return points_ <= other.points_; }
    constexpr bool operator>=(Score other) const { return points_ >= other.points_; }

private:
    static constexpr int kMate = 30'000;
    static constexpr int kWinByRule = 20'000;

    [[nodiscard]] constexpr int magnitude() const { return points_ < 0 ? -points_ : points_; }

    int points_ = 0;
};

}  // namespace chuhe
