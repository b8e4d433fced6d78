// WXF, Chinese and Vietnamese notation are spellings of one idea: the piece, its file, a direction
// and a number, all seen from the mover's seat, with files counted from the mover's right.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "bitboard/position.h"
#include "engine/notation/characters.h"

namespace chuhe {

/// A move as it was written. Which piece it means is known only on a board.
struct FileMove {
    enum class Spelling : std::uint8_t { Chinese, Wxf, Vietnamese };
    enum class Direction : std::uint8_t { Forward, Back, Sideways };
    /// How one of several like pieces on a file is picked out.
    enum class Place : std::uint8_t {
        Unsaid,
        Front,
        Middle,
        Rear,
        /// WXF's `++` and `--`: the ends of a file of four or five soldiers.
        Foremost,
        Rearmost,
        /// By `ordinal`: within `file` if that is given, or else among all stacked soldiers.
        Counted,
        /// Vietnamese "sau", where no accents tell "rear" from "six".
        RearOrSixthFile
    };

    Spelling spelling = Spelling::Chinese;
    PieceType type = PieceType::Soldier;
    Place place = Place::Unsaid;
    Direction direction = Direction::Forward;
    /// From 1 to 9, or 0 if unsaid.
    std::uint8_t file = 0;
    std::uint8_t ordinal = 0;
    std::uint8_t number = 0;
    bool has_equals_sign = false;
    /// Chinese with Arabic numerals, or WXF in lower case.
    bool looks_black = false;

    [[nodiscard]] bool is_wxf() const { return spelling == Spelling::Wxf; }
};

/// Takes a WXF or Chinese move off `scanner`, if one comes next.
[[nodiscard]] std::optional<FileMove> scan_file_move(Scanner& scanner);

/// The same for Vietnamese: short, as in P2-5, or in words, as in "Pháo 2 bình 5". Case and accents
/// make no difference.
[[nodiscard]] std::optional<FileMove> scan_vietnamese_move(Scanner& scanner);

/// The length of the four words that `text` starts with, if three have their places in a Vietnamese
/// move. Otherwise 0.
[[nodiscard]] std::size_t vietnamese_slip_length(std::string_view text);

/// Whether a move in Chinese can hold this character.
[[nodiscard]] bool is_move_glyph(char32_t code);

/// The legal moves that fit. `equals_sign` tells that the text writes `=` for sideways, as
/// Fairy-Stockfish does, which numbers stacked soldiers in a way of its own.
[[nodiscard]] MoveList moves_that_fit(const Position& position, const FileMove& written,
                                      bool equals_sign);

enum class Script : std::uint8_t { Simplified, Traditional };

/// `move` must be legal in `position`.
[[nodiscard]] std::string wxf_text(const Position& position, Move move);
[[nodiscard]] std::string chinese_text(const Position& position, Move move, Script script);
[[nodiscard]] std::string vietnamese_text(const Position& position, Move move);

}  // namespace chuhe
