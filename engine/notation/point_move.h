// Notations that name the point a piece goes to: coordinates such as h2e2, and the algebraic of
// WinBoard and PyChess, such as Che2.
#pragma once

#include <cstdint>
#include <optional>

#include "bitboard/position.h"
#include "engine/notation/characters.h"

namespace chuhe {

/// What one move cannot tell about itself, but a whole game can.
struct Conventions {
    /// Red's back rank: 0 in ICCS and WinBoard, 1 in PyChess and Fairy-Stockfish.
    int first_rank = 0;
    bool algebraic = false;
    /// Algebraic in which soldiers have a letter too, as in PyChess, so no move starts with a file.
    bool soldier_letter = false;
    /// WXF with `=` for sideways, as from Fairy-Stockfish, which numbers soldiers its own way.
    bool equals_sign = false;
    /// Vietnamese and not WXF. They share letters and signs, with other meanings.
    bool vietnamese = false;
};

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
