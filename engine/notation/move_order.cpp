#include "engine/notation/move_order.h"

#include <fmt/format.h>

#include <algorithm>

#include "support/refuse.h"

namespace chuhe {

constexpr const char* kOutOfOrder = "a move before it is missing, or is one too many";

MoveOrder::MoveOrder(const Position& start, MoveCounters counters)
    : first_mover_{start.side_to_move()},
      start_number_{counters.move_number},
      may_be_excerpt_{counters.move_number == 1 && start != Position::start()} {}

/// The moves from a diagram may keep the numbers that they had in their game. But a small first
/// number is refused, since it more likely means that the text's first line of moves was lost.
bool MoveOrder::may_start_at(int number) const {
    constexpr int kMostTurnsOnALine = 8;
    return number == 1 || number == start_number_.value_or(number) ||
           (may_be_excerpt_ && number > kMostTurnsOnALine);
}

void MoveOrder::note_number(int number, bool is_reply) {
    for (const Scheme scheme : {FromRed, FromFirstMover}) {
        const int skipped = scheme == FromRed && first_mover_ == Colour::Black ? 1 : 0;
        const int turn = (ply_ + skipped) / 2;
        const bool is_mid_turn = (ply_ + skipped) % 2 == 1;
        fits_[scheme] &= last_number_
                             ? number - *last_number_ == turn - ((last_number_ply_ + skipped) / 2)
                             : may_start_at(number - turn);
        fits_[scheme] &= is_mid_turn ? is_reply || ply_ == 0 || number == last_number_ : !is_reply;
    }
    fits_[ByPly] &=
        !is_reply && (last_number_ ? number == *last_number_ + 1 && ply_ > last_number_ply_
                                   : may_start_at(number));
    if (std::ranges::count(fits_, true) == 0) {
        refuse("move number {}{} does not fit ply {}, {}: {}", number, is_reply ? "..." : "",
               ply_ + 1,
               last_number_ ? fmt::format("after number {}", *last_number_) : "as the first number",
               kOutOfOrder);
    }
    last_number_ = number;
    last_number_ply_ = ply_;
}

void MoveOrder::note_move(const WrittenMove& move) {
    fits_[ByPly] &= last_number_ && last_number_ply_ == ply_;
    if (std::ranges::count(fits_, true) == 0) {
        refuse("the move numbers do not fit ply {}: {}", ply_ + 1, kOutOfOrder);
    }
    const bool is_blacks = (first_mover_ == Colour::Black) == (ply_++ % 2 == 0);
    const auto* const written = std::get_if<FileMove>(&move);
    const bool is_chinese = written != nullptr && written->spelling == FileMove::Spelling::Chinese;
    const bool has_other = is_chinese && written->looks_black != is_blacks;
    // Some texts give both sides the same numerals, so only two in a row prove a fault.
    if (std::exchange(has_other_numerals_, has_other) && has_other) {
        refuse(
            "plies {} and {} have each other's numerals: a move before them is missing, or is one "
            "too many",
            ply_ - 1, ply_);
    }
    own_numerals_ += is_chinese && !has_other ? 1 : 0;
}

void MoveOrder::note_end() const {
    if (has_other_numerals_ && own_numerals_ == ply_ - 1 && ply_ > 2) {
        refuse("ply {} has the other side's numerals: {}", ply_, kOutOfOrder);
    }
}

}  // namespace chuhe
