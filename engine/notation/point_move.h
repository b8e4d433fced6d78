// Notations that name the point a piece goes to: coordinates such as h2e2, and the algebraic of
// WinBoard and PyChess, such as Che2.
#pragma once

#include <cstdint>
#include <optional>

#include "bitboard/position.h"
#include "engine/notation/characters.h"
#include "engine/notation/conventions.h"

namespace chuhe {

/// A move as it was written. Its ranks may count from 0 or from 1.
struct PointMove {
    /// What the first letter says. Of A, B, C, E and H one cannot be sure, since each is both a
    /// piece and a file, so then `type` and `from_file` hold the two readings.
    enum class Lead : std::uint8_t { Certain, RatherPiece, RatherFile, Either };

    Lead lead = Lead::Certain;
    /// None if no letter names a piece.
    PieceType type = PieceType::None;
    std::optional<std::uint8_t> from_file{};
    std::optional<std::uint8_t> from_rank{};
    std::uint8_t to_file = 0;
    std::uint8_t to_rank = 0;

    /// Whether it can be read as an origin and a target.
    [[nodiscard]] bool may_be_coordinates() const {
        return from_file && from_rank && (type == PieceType::None || lead != Lead::Certain);
    }
    /// That reading, if both points exist.
    [[nodiscard]] std::optional<Move> coordinates(int first_rank) const;
};

/// K, A, E or B, H or N, R, C and P, in either case. None for anything else.
[[nodiscard]] PieceType piece_of_letter(char32_t code);

/// Takes such a move off `scanner`, if one comes next.
[[nodiscard]] std::optional<PointMove> scan_point_move(Scanner& scanner);

/// The legal moves that fit.
[[nodiscard]] MoveList moves_that_fit(const Position& position, const PointMove& written,
                                      Conventions conventions);

}  // namespace chuhe
