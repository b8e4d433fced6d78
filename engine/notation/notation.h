// Moves as people write them. All text is UTF-8.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/game.h"

namespace chuhe {

/// The notations that are written: h2e2, C2.5, 炮二平五 in simplified or traditional characters,
/// and P2-5.
enum class Notation : std::uint8_t { Iccs, Wxf, Chinese, Traditional, Vietnamese };

inline constexpr std::array kNotations{Notation::Iccs, Notation::Wxf, Notation::Chinese,
                                       Notation::Traditional, Notation::Vietnamese};

[[nodiscard]] constexpr bool is_chinese(Notation notation) {
    return notation == Notation::Chinese || notation == Notation::Traditional;
}

/// "iccs", "wxf", "chinese", "traditional" or "vietnamese".
[[nodiscard]] std::string_view name_of(Notation notation);
/// The notation with this name in any letter case.
[[nodiscard]] std::optional<Notation> notation_named(std::string_view name);

/// `move` must be legal in `position`. No other legal move gets the same text.
[[nodiscard]] std::string move_text(const Position& position, Move move, Notation notation);
/// `moves` are played one after another from `position`.
[[nodiscard]] std::vector<std::string> move_texts(Position position, std::span<const Move> moves,
                                                  Notation notation);

/// Reads one move in ICCS, WXF, Chinese, Vietnamese or algebraic notation. Throws InputError if it
/// is malformed, illegal, or ambiguous, in which case the message lists the candidates.
[[nodiscard]] Move parse_move(const Position& position, std::string_view text);

/// A few typed moves may start at any number, and are WXF if they fit Vietnamese too. A whole game
/// in a file is refused for either.
enum class MoveSource : std::uint8_t { Typed, File };

/// Plays moves in any of those notations, with or without move numbers and marks: all of them, or,
/// on an InputError that names the ply, none. A file's game is of no use after an error.
void play_moves(Game& game, std::string_view text, MoveSource source = MoveSource::Typed);

}  // namespace chuhe
