#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bitboard/fen.h"
#include "bitboard/history.h"
#include "engine/verdict.h"

namespace chuhe {

/// A starting position and the moves played from it, with the referee's verdict.
///
/// A verdict never makes a move illegal, for real games go on past a third occurrence. It is for
/// the caller to stop.
class Game {
public:
    static constexpr std::size_t kMaxPlies = 10'000;

    /// From the usual starting position.
    Game() : Game{Position::start()} {}
    explicit Game(const Position& start, MoveCounters counters = {}, Rules rules = {});
    /// Throws InputError as parse_fen() does.
    [[nodiscard]] static Game from_fen(std::string_view fen, Rules rules = {});

    /// Throws InputError, naming the ply and the cause, if the move is illegal or the game is full.
    void play(Move move);
    /// Plays ICCS moves separated by blanks: all of them, or, on an InputError, none.
    void play(std::string_view moves);
    /// Takes back the last move. Throws InputError if there is none.
    void undo();

    /// Takes back all moves but the first `plies`.
    void cut_to(std::size_t plies);

    [[nodiscard]] const Position& position() const { return position_; }
    [[nodiscard]] const Position& start_position() const { return start_; }
    [[nodiscard]] std::span<const Move> moves() const { return moves_; }
    [[nodiscard]] const History& history() const { return history_; }
    [[nodiscard]] const Rules& rules() const { return rules_; }
    void set_rules(Rules rules) { rules_ = rules; }

    [[nodiscard]] MoveCounters counters() const;
    [[nodiscard]] MoveCounters start_counters() const { return start_counters_; }
    [[nodiscard]] std::string fen() const { return to_fen(position_, counters()); }
    [[nodiscard]] std::string start_fen() const { return to_fen(start_, start_counters_); }

    /// The verdict on the current position.
    [[nodiscard]] Verdict verdict() const { return judge(position_, history_, rules_); }

private:
    Position start_;
    Position position_;
    MoveCounters start_counters_;
    Rules rules_;
    History history_;
    std::vector<Move> moves_;
};

/// Why `move` is illegal in `position`, such as "there is no piece on e5".
[[nodiscard]] std::string why_illegal(const Position& position, Move move);

}  // namespace chuhe
