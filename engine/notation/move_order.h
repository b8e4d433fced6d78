#pragma once

#include <array>
#include <optional>

#include "bitboard/fen.h"
#include "engine/notation/written_move.h"

namespace chuhe {

/// Finds a move that is missing from a line, or one too many. WXF and Chinese moves are written
/// from the mover's seat, so those after a gap are often legal for the other side, and make another
/// game. What gives it away is the move numbers, and that Red has numerals of its own in Chinese.
///
/// Each method throws InputError at such a fault.
class MoveOrder {
public:
    /// For a line that may start at any number, such as a variation.
    explicit MoveOrder(Colour first_mover) : first_mover_{first_mover} {}
    /// For a whole game.
    MoveOrder(const Position& start, MoveCounters counters);

    void note_number(int number, bool is_reply);
    void note_move(const WrittenMove& move);
    void note_end() const;

private:
    /// A number is for Red's move and Black's, for the first mover's and the reply, or for one ply.
    enum Scheme : std::uint8_t { FromRed, FromFirstMover, ByPly };

    [[nodiscard]] bool may_start_at(int number) const;

    Colour first_mover_;
    /// The number that the FEN gives, if the line is a whole game.
    std::optional<int> start_number_;
    bool may_be_excerpt_ = false;
    int ply_ = 0;
    std::array<bool, 3> fits_{true, true, true};
    std::optional<int> last_number_;
    int last_number_ply_ = 0;
    /// The Chinese moves that have their own side's numerals, and whether the latest has the
    /// other's.
    int own_numerals_ = 0;
    bool has_other_numerals_ = false;
};

}  // namespace chuhe
