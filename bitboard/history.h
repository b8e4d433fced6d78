#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "bitboard/movegen.h"
#include "bitboard/position.h"
#include "support/prefetch.h"

namespace chuhe {

/// The part of the rules on which tournaments differ.
struct Rules {
    /// Counted plies without a capture that draw the game. Zero means no limit.
    int move_limit = 120;

    [[nodiscard]] bool clock_has_run_out(int clock) const {
        return move_limit > 0 && clock >= move_limit;
    }
    bool operator==(const Rules&) const = default;
};

/// One move of a game, and the state that it led to.
struct Ply {
    Key key = 0;
    Change change;
    bool gave_check = false;
    /// Each side's checks since the last capture.
    std::array<std::uint16_t, 2> checks{};
    /// Plies since the last capture or pass: no position before that can occur again.
    std::uint16_t reversible = 0;
    int clock = 0;
};

/// How many plies back the current position occurred. Zero where it did not.
struct Occurrences {
    std::size_t latest = 0;
    std::size_t before_that = 0;
};

/// The plies that led to a position: what the repetition rules and the move clock need. The referee
/// and the search keep the same record.
class History {
public:
    History(const Position& start, int clock);

    /// Records the move that has just led to `after`.
    void push(const Position& after, Change change) { push(after, change, chuhe::in_check(after)); }
    /// The same, for a caller that knows whether the move gave check.
    void push(const Position& after, Change change, bool gave_check) {
        Ply& next = append(after.key());
        const Ply& last = plies_[size() - 1];
        next.change = change;
        next.gave_check = gave_check;
        if (!change.captured) {
            const std::size_t mover = index_of(change.mover.colour());
            next.checks = last.checks;
            if (next.gave_check) {
                ++next.checks[mover];
            }
            // Surplus checks and the replies to them must not run the clock down to a draw.
            const bool surplus = (next.gave_check && next.checks[mover] > kCountedChecks) ||
                                 (last.gave_check && next.checks[mover ^ 1] > kCountedChecks);
            next.clock = last.clock + (surplus ? 0 : 1);
            next.reversible = static_cast<std::uint16_t>(last.reversible + 1);
        }
    }

    /// Starts to fetch what pushing the position with this key will touch.
    void prefetch(Key key) const {
        prefetch_line(&seen_[key % kFilterSize]);
        prefetch_line(&plies_.back());
        prefetch_line(&plies_.back() + 1);
    }

    /// Records a search's null move.
    void push_pass(const Position& after) {
        Ply& next = append(after.key());
        next.checks = plies_[size() - 1].checks;
        next.clock = plies_[size() - 1].clock;
    }

    void pop() {
        --seen_[plies_.back().key % kFilterSize];
        plies_.pop_back();
    }

    /// The number of plies played.
    [[nodiscard]] std::size_t size() const { return plies_.size() - 1; }
    /// The last `count` plies, oldest first.
    [[nodiscard]] std::span<const Ply> last(std::size_t count) const {
        return std::span{plies_}.last(count);
    }
    /// The key of the position before the last ply. There must be one.
    [[nodiscard]] Key previous_key() const { return plies_[size() - 1].key; }
    [[nodiscard]] bool in_check() const { return plies_.back().gave_check; }
    [[nodiscard]] int clock() const { return plies_.back().clock; }

    [[nodiscard]] Occurrences earlier_occurrences() const {
        return seen_[plies_.back().key % kFilterSize] > 1 ? scan() : Occurrences{};
    }

    /// False if no position that could still come back has occurred twice.
    [[nodiscard]] bool may_hold_repetition() const {
        return std::ranges::any_of(last(plies_.back().reversible), [this](const Ply& ply) {
            return seen_[ply.key % kFilterSize] > 1;
        });
    }

private:
    static constexpr int kCountedChecks = 10;
    static constexpr std::size_t kFilterSize = 2048;

    Ply& append(Key key) {
        ++seen_[key % kFilterSize];
        Ply& ply = plies_.emplace_back();
        ply.key = key;
        return ply;
    }
    [[nodiscard]] Occurrences scan() const;

    /// The first entry stands for the starting position.
    std::vector<Ply> plies_;
    /// How many entries have each value of a key's low bits. It spares nearly every scan.
    std::array<std::uint16_t, kFilterSize> seen_{};
};

}  // namespace chuhe
