#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "eval/score.h"

namespace chuhe::tablebase {

/// How a position ends for the side to move, with best play and no move limit. The winner makes the
/// last move, so an odd distance to mate (DTM) is a win and an even one a loss.
class Dtm {
public:
    static constexpr int kMostPlies = 254;

    /// A draw.
    constexpr Dtm() = default;
    [[nodiscard]] static constexpr Dtm in_plies(int plies) {
        return from_code(static_cast<std::uint8_t>(plies + 1));
    }
    [[nodiscard]] static constexpr Dtm from_code(std::uint8_t code) {
        Dtm result;
        result.code_ = code;
        return result;
    }

    /// What a table stores.
    [[nodiscard]] constexpr std::uint8_t code() const { return code_; }
    [[nodiscard]] constexpr bool is_draw() const { return code_ == 0; }
    [[nodiscard]] constexpr bool is_win() const { return !is_draw() && code_ % 2 == 0; }
    [[nodiscard]] constexpr bool is_loss() const { return code_ % 2 == 1; }
    /// Until the loser has no move. Meaningless for a draw.
    [[nodiscard]] constexpr int plies() const { return code_ - 1; }

    /// The result for the side whose move has led here.
    [[nodiscard]] constexpr Dtm for_last_mover() const {
        return is_draw() ? Dtm{} : in_plies(plies() + 1);
    }
    /// For a position `ply` plies from the root of a search.
    [[nodiscard]] constexpr Score score(int ply = 0) const {
        if (is_draw()) {
            return Score::draw();
        }
        return is_win() ? Score::mate_in(ply + plies()) : Score::mated_in(ply + plies());
    }
    /// "win", "draw" or "loss".
    [[nodiscard]] constexpr std::string_view name() const {
        if (is_draw()) {
            return "draw";
        }
        return is_win() ? "win" : "loss";
    }

    constexpr bool operator==(const Dtm&) const = default;

private:
    std::uint8_t code_ = 0;
};

/// Totals over the legal positions with one side to move. Mirror images count apart.
struct Census {
    std::uint64_t wins = 0;
    std::uint64_t draws = 0;
    std::uint64_t losses = 0;
    std::uint64_t longest_win = 0;
    std::uint64_t longest_loss = 0;
    std::uint64_t sum_of_plies = 0;

    bool operator==(const Census&) const = default;
};

}  // namespace chuhe::tablebase
