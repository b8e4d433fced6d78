#pragma once

#include <optional>

#include "bitboard/history.h"
#include "bitboard/material.h"
#include "bitboard/repetition.h"
#include "eval/score.h"

namespace chuhe {

/// A game to search from. The references must outlive the search.
struct Root {
    const Position& position;
    const History& history;
    Rules rules;
};

/// The game so far followed by the line being searched, and what the rules say of it.
class Path {
public:
    explicit Path(const Root& root)
        : position_{root.position}, history_{root.history}, rules_{root.rules} {
        // Whoever plays on past the move limit keeps none, and wants sensible moves still.
        if (rules_.clock_has_run_out(history_.clock())) {
            rules_.move_limit = 0;
        }
    }

    [[nodiscard]] const Position& position() const { return position_; }
    [[nodiscard]] const History& history() const { return history_; }
    [[nodiscard]] const Rules& rules() const { return rules_; }
    [[nodiscard]] bool in_check() const { return history_.in_check(); }
    [[nodiscard]] Change last_change() const { return history_.last(1).front().change; }

    Change make(Move move, bool gives_check) {
        const Change change = position_.make(move);
        history_.push(position_, change, gives_check);
        return change;
    }
    Change make(Move move) { return make(move, gives_check(position_, move)); }
    void unmake() {
        position_.unmake(last_change(), history_.previous_key());
        history_.pop();
    }

    void pass() {
        position_.pass();
        history_.push_pass(position_);
    }
    void unpass() {
        position_.pass();
        history_.pop();
    }

    /// A quick test that score_by_rule() is worth a call.
    [[nodiscard]] [[gnu::always_inline]] bool may_end_by_rule() const {
        return history_.earlier_occurrences().latest != 0 || is_drawn_unless_mated();
    }

    /// The score, if repetition, the move clock or a lack of material ends the line `ply` plies
    /// from the root.
    ///
    /// A cycle that lies wholly within the search is judged at its second occurrence already: any
    /// way out of it is being searched on the first lap. One that began before the root is judged
    /// at the third, as the referee does, for the way out is still ahead.
    [[nodiscard]] [[gnu::always_inline]] std::optional<Score> score_by_rule(int ply) const {
        if (const Occurrences earlier = history_.earlier_occurrences(); earlier.latest != 0)
            [[unlikely]] {
            const bool within_search = earlier.latest <= static_cast<std::size_t>(ply);
            if (earlier.before_that != 0 || within_search) {
                return repetition_score(std::max(earlier.latest, earlier.before_that), ply);
            }
        }
        if (is_drawn_unless_mated()) [[unlikely]] {
            return has_legal_move(position_) ? Score::draw() : Score::mated_in(ply);
        }
        return std::nullopt;
    }

private:
    [[nodiscard]] [[gnu::always_inline]] bool is_drawn_unless_mated() const {
        return rules_.clock_has_run_out(history_.clock()) ||
               (last_change().captured && has_insufficient_material(position_));
    }

    [[nodiscard]] Score repetition_score(std::size_t window, int ply) const {
        const std::optional<Colour> loser = repetition_loser(position_, history_.last(window));
        if (!loser) {
            return Score::draw();
        }
        const Score win = Score::win_by_rule_in(ply);
        return *loser == position_.side_to_move() ? -win : win;
    }

    Position position_;
    History history_;
    Rules rules_;
};

}  // namespace chuhe
